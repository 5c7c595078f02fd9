import pino from "pino";
import { onTestFinished } from "vitest";
import type { Log } from "../../pipelines/log.js";
import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import type { RoleContext } from "../../runtime/roles/role.js";
import { settingsSchema } from "../../runtime/settings/schema.js";
import { temporaryFolder } from "./folders.js";

/** A real embedded log, closed when the test ends. */
export function temporaryLog(folder = temporaryFolder()): Log {
  const log = new EmbeddedLog(folder);
  onTestFinished(() => log.close());
  return log;
}

/** What a role needs to read all that is in the log and then complete, as under `--until-idle`. */
export const untilIdle = (log: Log, settings: object = {}): RoleContext => ({
  log,
  settings: settingsSchema.parse({ data: temporaryFolder(), ...settings }),
  logger: pino({ level: "silent" }),
  lifetime: { stopping: new AbortController().signal, inputDone: Promise.resolve() },
});
