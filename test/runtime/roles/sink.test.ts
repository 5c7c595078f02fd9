import { lastValueFrom } from "rxjs";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import type { Log } from "../../../pipelines/log.js";
import { currentValues } from "../../../pipelines/snapshot.js";
import { Database } from "../../../runtime/analytics/database.js";
import { formatOf, migrate } from "../../../runtime/analytics/migrate.js";
import { rebuild } from "../../../runtime/analytics/rebuild.js";
import type { RoleContext } from "../../../runtime/roles/role.js";
import { sinkRole } from "../../../runtime/roles/sink.js";
import { keyOf } from "../../../schemas/keys.js";
import { createdBy, migrations } from "../../../schemas/tables/migrations.js";
import { topics } from "../../../schemas/topics.js";
import { assignment, message, work } from "../../support/archive.js";
import { type ClickHouseFront, startClickHouseFront } from "../../support/clickhouse-front.js";
import { temporaryLog, untilIdle } from "../../support/logs.js";

// chdb opens one folder in a process, so each test has a database of its own in it.
const data = mkdtempSync(join(tmpdir(), "dramatis-sink-"));
let front: ClickHouseFront;
let databases = 0;

beforeAll(async () => void (front = await startClickHouseFront(data, 0, "sesame")));
afterAll(async () => {
  await front.close();
  rmSync(data, { recursive: true });
});

const onServer = () => ({ clickhouse: front.url, clickhousePassword: "sesame" });
const drain = (context: RoleContext) => lastValueFrom(sinkRole(context), { defaultValue: null });
const eventually = (check: () => Promise<unknown>) => vi.waitFor(check, { timeout: 60_000 });

async function setUp(settings: object = {}) {
  const log = temporaryLog();
  const context = untilIdle(log, { data, clickhouseDatabase: `test${databases++}`, ...settings });
  const database = await Database.open(context.settings);
  onTestFinished(() => database.close());
  const column = async (query: string) => (await database.select<object>(query)).map((row) => Object.values(row)[0]);
  return { log, context, database, column, documents: () => column("SELECT document FROM works ORDER BY document") };
}

function follow(context: RoleContext): void {
  const stop = new AbortController();
  const done = drain({ ...context, lifetime: { stopping: stop.signal } });
  onTestFinished(async () => {
    stop.abort();
    await done;
  });
}

/** A value with nothing left out, and no two numbers or texts alike. */
function filled(type: any, next = { count: 1 }): any {
  if (type.types) return filled(type.types.at(-1), next);
  if (type.fields) return Object.fromEntries(type.fields.map((field) => [field.name, filled(field.type, next)]));
  if (type.itemsType) return [filled(type.itemsType, next), filled(type.itemsType, next)];
  if (type.valuesType) return { key: filled(type.valuesType, next) };
  if (type.symbols) return type.symbols.at(-1);
  return { string: `text ${next.count++}`, boolean: true }[type.typeName] ?? next.count;
}

const problemOf = async (log: Log) => (await currentValues(log, topics.status))[0]?.problem;

describe.each([
  ["in the data folder", () => ({})],
  ["on a server", onServer],
])("ClickHouse %s", (_, where) => {
  test("shows the latest record of each key before any merge, and nothing of a removed one", async () => {
    const { log, context, database, column, documents } = await setUp(where());
    await log.append([work("a", { title: "First" }), work("b"), assignment("b", "Mara")]);
    await drain(context);
    await database.execute("SYSTEM STOP MERGES works_versions");
    await log.append([
      work("a", { title: "Second" }),
      topics.extractions.tombstone(keyOf("script", "b")),
      topics.assignments.tombstone(keyOf("script", "b", "Mara")),
    ]);
    await drain(context);
    expect(await column("SELECT count() FROM works_versions")).toEqual([4]);
    expect(await column("SELECT title FROM works")).toEqual(["Second"]);
    expect(await documents()).toEqual(["a"]);
    expect(await column("SELECT count() FROM assignments")).toEqual([0]);
  });

  test.each([
    ["assignments", topics.assignments],
    ["characters", topics.characters],
    ["relations", topics.relationEmbeddings],
  ] as const)("has every field of %s in the column of its name, nested ones too", async (table, topic) => {
    const { log, context, database } = await setUp(where());
    const { byTuples: _a, lastShift: _b, fingerprint: _c, ...stored } = filled(topic.codec.type);
    await log.append([{ ...message(topic as never, stored), timestamp: 1234 }]);
    await drain(context);
    const rows = await database.select(`SELECT * FROM ${table}`);
    expect(rows).toMatchObject([{ ...stored, time: "1970-01-01T00:00:01.234Z" }]);
  });

  test("keeps any name as it is, and the milliseconds of a time", async () => {
    const { log, context, database, column } = await setUp(where());
    const names = [`O'Hara"; DROP TABLE works; --`, "back\\slash\\n\\N", "line\nbreak\ttab\0", "{x:String} 李 🎭"];
    const time = Math.floor(Date.now() / 1000) * 1000 + 123;
    const metric = message(topics.metrics, { time, role: "extract", name: "lag", value: 1 });
    await log.append([...[...names, "half \ud83d"].map((name) => assignment("a", name)), metric]);
    await drain(context);
    expect(await column("SELECT count() FROM assignments")).toEqual([names.length + 1]);
    for (const name of names) {
      const query = "SELECT character FROM assignments WHERE character = {name:String}";
      expect(await database.select(query, { name })).toEqual([{ character: name }]);
    }
    expect(await column("SELECT time FROM metrics")).toEqual([new Date(time).toISOString()]);
  });
});

test("a replay that is cut into other batches counts nothing twice, metrics included", async () => {
  const { log, context, database, column, documents } = await setUp();
  const metric = message(topics.metrics, { time: Date.now(), role: "extract", name: "documents", value: 1 });
  for (const id of ["a", "b"]) {
    await log.append([work(id), metric]);
    await drain(context);
  }
  await database.execute("TRUNCATE TABLE checkpoints");
  await drain(context);
  expect(await documents()).toEqual(["a", "b"]);
  expect(await column("SELECT sum(value) FROM metrics WHERE name = 'documents' GROUP BY role")).toEqual([2, 2]);
});

test("many small commits become a few inserts", async () => {
  const { log, context, column } = await setUp(onServer());
  follow(context);
  await eventually(async () => expect(await column("SELECT count() FROM roles")).toEqual([1]));
  front.statements.length = 0;
  const began = Date.now();
  for (let index = 0; index < 60; index++) await log.append([assignment("a", `name ${index}`)]);
  await eventually(async () => expect(await column("SELECT count() FROM assignments")).toEqual([60]));
  const inserts = front.statements.filter((statement) => statement.startsWith("INSERT INTO assignments"));
  expect(inserts.length).toBeLessThanOrEqual(1 + (Date.now() - began) / 700);
});

test("every table is synced on insert, queries are capped, and old metrics expire", async () => {
  const { log, context, database, column } = await setUp();
  const aged = (days: number) => ({ time: Date.now() - days * 86_400_000, role: "extract", name: "lag", value: days });
  await log.append([aged(31), aged(29)].map((metric) => message(topics.metrics, metric)));
  await drain(context);
  const synced =
    "SELECT name FROM system.tables WHERE database = currentDatabase() AND engine_full LIKE '%fsync_after_insert = 1%'";
  expect(await column(synced)).toEqual(expect.arrayContaining(createdBy(migrations, "TABLE")));
  expect(await column("SELECT getSetting('max_memory_usage')")).toEqual([768 << 20]);
  await database.execute("OPTIMIZE TABLE metrics_versions FINAL");
  expect(await column("SELECT value FROM metrics")).toEqual([29]);
});

test("a long query leaves the event loop free", async () => {
  const { column } = await setUp();
  const order: string[] = [];
  const query = column("SELECT sleep(0.5)").then(() => order.push("query"));
  setTimeout(() => order.push("timer"), 20);
  await query;
  expect(order).toEqual(["timer", "query"]);
});

test.each(["DROP DATABASE $ SYNC", "DROP TABLE works_versions SYNC"])(
  "after %s a running sink fills the tables again, though the log remembers its position",
  async (statement) => {
    const { log, context, database, documents } = await setUp(onServer());
    await log.append([work("a")]);
    follow(context);
    await eventually(async () => expect(await documents()).toEqual(["a"]));
    await database.execute(statement.replace("$", context.settings.clickhouseDatabase));
    await log.append([work("b")]);
    await eventually(async () => expect(await documents()).toEqual(["a", "b"]));
  },
);

test("while ClickHouse is away the sink says so, and afterwards it catches up", async () => {
  const { log, context, documents } = await setUp(onServer());
  front.down = true;
  onTestFinished(() => void (front.down = false));
  follow(context);
  await log.append([work("a")]);
  await eventually(async () => expect(await problemOf(log)).toContain(front.url));
  expect(await log.committed("sink")).toEqual({});
  front.down = false;
  await eventually(async () => expect(await documents()).toEqual(["a"]));
  await eventually(async () => expect(await problemOf(log)).toBeNull());
});

test("a wrong password is named, and not shown", async () => {
  const { context } = await setUp({ ...onServer(), clickhousePassword: "hunter2" });
  const error = (await drain(context).catch((thrown: unknown) => thrown)) as Error;
  expect(error.message).toMatch(/refused the user default.*DRAMATIS_CLICKHOUSE_PASSWORD/s);
  expect(error.message).not.toContain("hunter2");
});

test("another log's tables are refused and left alone, until they are rebuilt", async () => {
  const { log, context, database, documents } = await setUp();
  await log.append([work("a"), work("b")]);
  await drain(context);
  const other = temporaryLog();
  await other.append([work("c")]);
  await expect(drain({ ...context, log: other })).rejects.toThrow("filled from another log");
  expect(await documents()).toEqual(["a", "b"]);
  expect(await rebuild(other, database)).toBe(1);
  await other.append([work("d")]);
  await drain({ ...context, log: other });
  expect(await documents()).toEqual(["c", "d"]);
});

test("a sink that was away for longer than tombstones are kept starts again", async () => {
  const { log, context, database, documents } = await setUp();
  await log.append([work("a")]);
  await drain(context);
  await database.insert("works_versions", [JSON.stringify({ kind: "script", document: "its tombstone expired" })]);
  await database.execute("INSERT INTO checkpoints SELECT * REPLACE (1 AS currentAt) FROM checkpoints FINAL");
  await log.append([work("b")]);
  await drain(context);
  expect(await documents()).toEqual(["a", "b"]);
});

test("a migration keeps the rows, and an older release then refuses the tables", async () => {
  const { log, context, database, column } = await setUp();
  await log.append([work("a")]);
  await drain(context);
  const next = [...migrations, ["ALTER TABLE works_versions ADD COLUMN IF NOT EXISTS rating UInt8 DEFAULT 7"]];
  await migrate(database, next);
  expect(await formatOf(database, next.length)).toBe(next.length);
  await expect(drain(context)).rejects.toThrow(`tables of format ${next.length}`);
  await expect(rebuild(log, database)).rejects.toThrow(`tables of format ${next.length}`);
  expect(await column("SELECT rating FROM works_versions")).toEqual([7]);
});
