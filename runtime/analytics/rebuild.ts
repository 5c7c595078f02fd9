import { type Log, type Position, roleInputs } from "../../pipelines/log.js";
import { SINK_PACE } from "../../pipelines/sink.js";
import { readUntil } from "../../pipelines/snapshot.js";
import { type Row, rowOf } from "../../schemas/tables/rows.js";
import type { Database } from "./database.js";
import { empty, migrate } from "./migrate.js";
import { ClickHouseTables } from "./tables.js";

/**
 * Inserts all that the log holds past the tables' position, and gives the number of records. It claims nothing from
 * the log, so a sink may be running: both insert the same rows. `committed` is the sink's position from before.
 */
export async function catchUp(
  log: Log,
  tables: ClickHouseTables,
  committed: Position,
  onProgress?: (records: number) => void,
): Promise<number> {
  const waiting: Row[] = [];
  let waitingBytes = 0;
  let records = 0;
  const read = (from: Position, signal: AbortSignal) => log.read(roleInputs.sink, from, signal);
  for await (const { entries } of readUntil(read, tables.position, await log.ends(roleInputs.sink))) {
    for (const entry of entries) {
      waiting.push(rowOf(entry));
      waitingBytes += entry.value?.length ?? entry.key!.length;
    }
    if (waitingBytes >= SINK_PACE.enoughBytes) {
      await tables.insert(waiting.splice(0));
      waitingBytes = 0;
    }
    records += entries.length;
    onProgress?.(records);
  }
  await tables.insert(waiting);
  // The tables may hold more than this, but a position past the log's own would mark them as another log's.
  await tables.savePosition(committed, true);
  return records;
}

/** Empties the tables and fills them from the log. */
export async function rebuild(log: Log, database: Database, onProgress?: (records: number) => void): Promise<number> {
  const committed = await log.committed("sink");
  await migrate(database);
  await empty(database);
  return catchUp(log, await ClickHouseTables.open(database), committed, onProgress);
}
