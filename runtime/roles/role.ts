import type { Logger } from "pino";
import type { Observable } from "rxjs";
import type { Lifetime } from "../../pipelines/flow.js";
import type { Log } from "../../pipelines/log.js";
import type { Settings } from "../settings/schema.js";

export interface RoleContext {
  log: Log;
  settings: Settings;
  logger: Logger;
  lifetime: Lifetime;
}

/** Starts on subscription, completes when its lifetime ends, and releases its workers and connections either way. */
export type Role = (context: RoleContext) => Observable<unknown>;
