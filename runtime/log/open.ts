import type { Log } from "../../pipelines/log.js";
import type { Settings } from "../settings/schema.js";

export async function openLog(settings: Settings): Promise<Log> {
  const { EmbeddedLog } = await import("./embedded-log.js");
  return new EmbeddedLog(settings.data);
}

/** Opens the log for one piece of work, and closes it however that ends. */
export async function withLog<Result>(settings: Settings, work: (log: Log) => Promise<Result>): Promise<Result> {
  const log = await openLog(settings);
  try {
    return await work(log);
  } finally {
    await log.close();
  }
}
