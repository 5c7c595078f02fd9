import type { Logger } from "pino";

export interface LogOptions {
  logger?: Logger;
  /** Ends the wait of a standby, which has no pipeline to complete. */
  stopping?: AbortSignal;
  /** Creates nothing: a log that is not there yet is an error. */
  readOnly?: boolean;
}
