import { createdBy, migrations } from "../../schemas/tables/migrations.js";
import type { Database } from "./database.js";

/**
 * A replay needs no tombstone to be kept, because it brings the tombstone again after the value. Only a sink that has
 * lost its claim, with an old value still on its way, could bring a key back. This is far longer than that takes.
 */
const KEPT_HOURS = 1;
/** A purge rewrites the table, so it waits until it would free this share of the rows. */
const WORTHWHILE_SHARE = 0.05;

const IS_EXPIRED = `deleted AND time < now() - INTERVAL ${KEPT_HOURS} HOUR`;
const IS_OLD_WORD = `storedAt < now() - INTERVAL ${KEPT_HOURS} HOUR
  AND revisionId NOT IN (SELECT revisionId FROM work_index FINAL)`;

/**
 * A key's values go in one purge, and its tombstones in the next, so that no order in which parts are rewritten can
 * show a value again. Of a key that has come back, only the tombstones go.
 */
const isOfDeletedKey = (table: string, key: string) => `(sipHash128(${key}), deleted) IN (
  SELECT sipHash128(${key}) AS hashedKey, toUInt8(min(deleted) OR NOT argMax(deleted, version)) FROM ${table}
  WHERE hashedKey IN (SELECT sipHash128(${key}) FROM ${table} WHERE ${IS_EXPIRED})
  GROUP BY hashedKey HAVING max(deleted) AND countIf(deleted) = countIf(${IS_EXPIRED}))`;

async function purge(database: Database, table: string, isSpent: string, isDropped = isSpent): Promise<void> {
  const due = await database.select(`
    SELECT count() FROM ${table} WHERE ${isSpent} HAVING count() > ${WORTHWHILE_SHARE} * (SELECT count() FROM ${table})`);
  if (due.length > 0) await database.execute(`ALTER TABLE ${table} DELETE WHERE ${isDropped}`);
}

/** Starts to drop the rows of deleted keys, which no merge does. ClickHouse carries it out in the background. */
export async function purgeDeletedKeys(database: Database): Promise<void> {
  const idle = await database.select<{ name: string; key: string; hasTombstones: number }>(
    `SELECT name, sorting_key AS key, startsWith(engine_full, 'ReplacingMergeTree(version, deleted)') AS hasTombstones
     FROM system.tables WHERE database = currentDatabase()
       AND name NOT IN (SELECT table FROM system.mutations WHERE database = currentDatabase() AND NOT is_done)`,
  );
  const ours = createdBy(migrations, "TABLE");
  for (const { name, key, hasTombstones } of idle.filter((table) => ours.includes(table.name))) {
    if (hasTombstones) await purge(database, name, IS_EXPIRED, isOfDeletedKey(name, key));
    else if (name === "word_index") await purge(database, name, IS_OLD_WORD);
  }
}
