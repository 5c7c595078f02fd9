import type { Log } from "../../pipelines/log.js";
import type { Selector } from "../analytics/sql.js";
import { withLog } from "../log/open.js";
import type { Settings } from "../settings/schema.js";

/** The models' answers come from the tables. Editors' own words come from the log, so that they show at once. */
export interface Stores {
  log: Log;
  tables: Selector;
}

export interface StoreOptions {
  writes?: boolean;
  /** Of tables that have first to catch up with the log. */
  onProgress?(records: number): void;
}

/** Opens both for one piece of work, beside a running engine or without one. */
export async function usingStores<Result>(
  settings: Settings,
  work: (stores: Stores) => Promise<Result>,
  { writes, onProgress }: StoreOptions = {},
): Promise<Result> {
  const { withTables } = await import("../analytics/reading.js");
  // An embedded log that is opened so still takes writes. It only does not make a folder of a mistyped path.
  const readOnly = !(writes && settings.kafka);
  return withLog(settings, (log) => withTables(settings, log, (tables) => work({ log, tables }), onProgress), {
    readOnly,
  });
}
