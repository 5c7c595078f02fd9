import { existsSync } from "node:fs";
import type { Log } from "../../pipelines/log.js";
import { InputError } from "../../schemas/errors.js";
import type { Settings } from "../settings/schema.js";
import type { LogOptions } from "./options.js";

export async function openLog(settings: Settings, options: LogOptions = {}): Promise<Log> {
  if (settings.kafka) return (await import("./kafka/kafka-log.js")).openKafkaLog(settings, options);
  if (options.readOnly && !existsSync(settings.data)) {
    throw new InputError(`there is no data folder at ${settings.data}. Name yours with --data.`);
  }
  const { EmbeddedLog } = await import("./embedded-log.js");
  return new EmbeddedLog(settings.data);
}

/** Opens the log for one piece of work, and closes it however that ends. */
export async function withLog<Result>(
  settings: Settings,
  work: (log: Log) => Promise<Result>,
  options?: LogOptions,
): Promise<Result> {
  const log = await openLog(settings, options);
  try {
    return await work(log);
  } finally {
    await log.close();
  }
}
