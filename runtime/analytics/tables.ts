import { groupBy } from "../../operators/lists.js";
import { type Log, type Position, roleInputs, LONGEST_ABSENCE_MS } from "../../pipelines/log.js";
import { lagBehind, reaches } from "../../pipelines/position.js";
import type { Tables } from "../../pipelines/sink.js";
import { avroFile } from "../../schemas/tables/avro-file.js";
import { InputError } from "../../schemas/errors.js";
import type { Row } from "../../schemas/tables/rows.js";
import { type Database, Unavailable } from "./database.js";
import { empty, migrate } from "./migrate.js";
import { purgeDeletedKeys } from "./purge.js";

/** How much of the log one filling of the tables holds. */
export interface Checkpoint {
  build: string;
  position: Position;
  /** When the tables last held all of the log, in milliseconds since 1970. Zero before their first insert. */
  currentAt: number;
}

export async function readCheckpoint(database: Database): Promise<Checkpoint> {
  const [checkpoint] = await database.select<Checkpoint>(
    `SELECT build, position, currentAt
     FROM (SELECT argMax(build, time) AS build FROM migrations WHERE format = 1) AS latest
     LEFT JOIN (SELECT * FROM checkpoints FINAL) AS saved USING build`,
  );
  return checkpoint!;
}

const PURGE_EVERY_MS = 10 * 60_000;

export class ClickHouseTables implements Tables {
  private purgedAt = 0;

  private constructor(
    private readonly database: Database,
    private checkpoint: Checkpoint,
  ) {}

  static async open(database: Database): Promise<ClickHouseTables> {
    await migrate(database);
    return new ClickHouseTables(database, await readCheckpoint(database));
  }

  get position(): Position {
    return this.checkpoint.position;
  }

  get currentAt(): number {
    return this.checkpoint.currentAt;
  }

  async insert(rows: Row[]): Promise<void> {
    for (const [table, its] of groupBy(rows, (row) => row.table)) {
      const lines = its.filter((row) => "json" in row).map(({ json }) => json);
      if (lines.length > 0) await this.database.insert(table, lines);
      const encoded = its.filter((row) => "avro" in row);
      const records = encoded.map(({ avro }) => avro);
      if (encoded[0]) await this.database.insertAvro(table, avroFile(encoded[0].schema, records));
    }
  }

  async savePosition(position: Position, caughtUp: boolean): Promise<void> {
    await this.verify();
    const currentAt = caughtUp || this.currentAt === 0 ? Date.now() : this.currentAt;
    const checkpoint = { build: this.checkpoint.build, position, currentAt };
    await this.database.insert("checkpoints", [JSON.stringify({ ...checkpoint, version: lagBehind(position, {}) })]);
    this.checkpoint = checkpoint;
  }

  async purge(): Promise<void> {
    if (Date.now() - this.purgedAt < PURGE_EVERY_MS) return;
    this.purgedAt = Date.now();
    await purgeDeletedKeys(this.database);
  }

  /** Fails if the tables were dropped, rebuilt or restored from a backup since they were opened. */
  async verify(): Promise<void> {
    const expected = this.checkpoint;
    const { build, position } = await readCheckpoint(this.database);
    if (build !== expected.build || !reaches(position, expected.position)) {
      throw new Unavailable(`${this.database.name} has been replaced, and will be filled again`);
    }
  }
}

/** The tables, if they were filled from this log. They are emptied if they may have missed a deletion. */
export async function openTables(database: Database, log: Log, committed: Position): Promise<ClickHouseTables> {
  const tables = await ClickHouseTables.open(database);
  if (!reaches(committed, tables.position)) {
    throw new InputError(
      `${database.name} was filled from another log, or holds more than this one. If the log was lost, restore it ` +
        "first. Otherwise discard the tables with `dramatis rebuild`, or choose another --clickhouse-database.",
    );
  }
  const absent = tables.currentAt > 0 && Date.now() - tables.currentAt > LONGEST_ABSENCE_MS;
  if (!absent || reaches(tables.position, await log.ends(roleInputs.sink))) return tables;
  await empty(database);
  return ClickHouseTables.open(database);
}
