import type { Logger } from "pino";
import type { KafkaSettings } from "../../../settings/kafka.js";
import type { Security } from "./security.js";

/** What all of a log's connections share. */
export interface Client {
  settings: KafkaSettings;
  brokers: readonly string[];
  security: Security;
  /** The requests that have been failing for long enough to be reported. */
  waiting: Set<symbol>;
  logger?: Logger;
  stopping?: AbortSignal;
}
