import { type Log, roleInputs } from "../../pipelines/log.js";
import { SINK_PACE } from "../../pipelines/sink.js";
import { readToEnd } from "../../pipelines/snapshot.js";
import { type Row, rowOf } from "../../schemas/table-rows.js";
import type { Database } from "./database.js";
import { empty, migrate } from "./migrate.js";
import { ClickHouseTables } from "./tables.js";

/**
 * Empties the tables and fills them from the log, and gives the number of records. It claims nothing from the log,
 * so a sink may be running: both insert the same rows.
 */
export async function rebuild(log: Log, database: Database, onProgress?: (records: number) => void): Promise<number> {
  const committed = await log.committed("sink");
  await migrate(database);
  await empty(database);
  const tables = await ClickHouseTables.open(database);
  const waiting: Row[] = [];
  let waitingBytes = 0;
  let records = 0;
  for await (const entries of readToEnd(log, roleInputs.sink)) {
    for (const row of entries.map(rowOf)) {
      waiting.push(row);
      waitingBytes += row.json.length;
    }
    if (waitingBytes >= 2 * SINK_PACE.enoughBytes) {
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
