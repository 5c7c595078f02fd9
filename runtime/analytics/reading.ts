import { type Log, roleInputs } from "../../pipelines/log.js";
import { reaches } from "../../pipelines/position.js";
import { InputError } from "../../schemas/errors.js";
import { migrations } from "../../schemas/tables/migrations.js";
import { Database, type DatabaseSettings } from "./database.js";
import { whenFree } from "./folder-lock.js";
import { formatOf } from "./migrate.js";
import { catchUp } from "./rebuild.js";
import { sharedTables } from "./sharing.js";
import type { Selector } from "./sql.js";
import { openTables } from "./tables.js";

/** No question reads these from the tables. */
const NOT_ASKED = new Set<string>(["metrics", "status", "corrections", "dismissals"]);

/** With no sink at work, the data folder's tables may be behind the log, or missing after a restore. */
async function bringUpToDate(log: Log, database: Database, onProgress?: (records: number) => void): Promise<void> {
  const committed = await log.committed("sink");
  const tables = await openTables(database, log, committed);
  const ends = await log.ends(roleInputs.sink.filter((topic) => !NOT_ASKED.has(topic)));
  if (!reaches(tables.position, ends)) await catchUp(log, tables, committed, onProgress);
}

async function checkFormat(database: Database): Promise<void> {
  if ((await formatOf(database)) === migrations.length) return;
  throw new InputError(
    `${database.name} has no tables of this release yet. The sink role of \`dramatis run\` makes them.`,
  );
}

/** Lends the tables for one piece of work: a server's, a running engine's, or else the data folder's own. */
export async function withTables<Result>(
  settings: DatabaseSettings,
  log: Log,
  work: (tables: Selector) => Promise<Result>,
  onProgress?: (records: number) => void,
): Promise<Result> {
  const tables = settings.clickhouse
    ? await Database.open(settings)
    : await whenFree(async () => sharedTables(settings.data) ?? (await Database.openAtOnce(settings)));
  if (!(tables instanceof Database)) return work(tables);
  try {
    await (settings.clickhouse ? checkFormat(tables) : bringUpToDate(log, tables, onProgress));
    return await work(tables);
  } finally {
    await tables.close();
  }
}
