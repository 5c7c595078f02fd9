import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lastValueFrom } from "rxjs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { Database } from "../../../runtime/analytics/database.js";
import { formatOf, migrate } from "../../../runtime/analytics/migrate.js";
import { sinkRole } from "../../../runtime/roles/sink.js";
import { keyOf } from "../../../schemas/keys.js";
import { migrations } from "../../../schemas/tables/migrations.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { message, work } from "../../support/archive.js";
import { temporaryLog, untilIdle } from "../../support/logs.js";

const data = mkdtempSync(join(tmpdir(), "dramatis-migrate-"));
afterAll(() => rmSync(data, { recursive: true, force: true, maxRetries: 5 }));
let databases = 0;

async function setUp() {
  const log = temporaryLog();
  const context = untilIdle(log, { data, clickhouseDatabase: `test${databases++}` });
  const database = await Database.open(context.settings);
  onTestFinished(() => database.close());
  async function store(...messages: Message[]) {
    await log.append(messages);
    await lastValueFrom(sinkRole(context));
  }
  return { database, store };
}

test("format 1 keeps its rows, even after a migration that stopped halfway, and they get the new defaults", async () => {
  const { database } = await setUp();
  await migrate(database, migrations.slice(0, 1));
  const old = JSON.stringify({ kind: "script", document: "e1", scope: "harbour", character: "Mara", place: "1" });
  for (const table of ["works", "assignments", "characters"]) await database.insert(`${table}_versions`, [old]);
  for (const statement of migrations[1]!.slice(0, 9)) await database.execute(statement);
  await migrate(database);
  expect(await formatOf(database)).toBe(2);
  expect(await database.select("SELECT scope, place FROM works")).toEqual([{ scope: "harbour", place: "1" }]);
  expect(await database.select("SELECT character, present FROM assignments")).toEqual([
    { character: "Mara", present: true },
  ]);
  expect(await database.select("SELECT displayName, traits FROM characters")).toEqual([
    { displayName: null, traits: {} },
  ]);
});

test("a work stands where its placement says, for as long as it has one", async () => {
  const { database, store } = await setUp();
  const placed = { scope: "Quill", series: "Quill", place: "2", corrections: ["series"] };
  const works = () => database.select("SELECT scope, series, place, corrections FROM works ORDER BY document");
  await store(work("a"), work("b"));
  const own = await works();
  await store(message(topics.placements, { kind: "script", document: "a", ...placed }));
  expect(await works()).toEqual([placed, own[1]]);
  await store(topics.placements.tombstone(keyOf("script", "a")));
  expect(await works()).toEqual(own);
});

test("a pair's missing evidence and turning points are empty", async () => {
  const { database, store } = await setUp();
  const pair = { series: "harbour", subject: "Mara", bigrams: 1, modelVersion: 1 };
  await store(
    message(topics.relationEmbeddings, { ...pair, object: "Ivo", kinds: [{ kind: "friend", probability: 0.6 }] }),
    message(topics.relationEmbeddings, { ...pair, object: "Pip" }),
  );
  const query = "SELECT kinds.evidence.text AS texts, turningPoints FROM relations ORDER BY object";
  expect(await database.select(query)).toEqual([
    { texts: [""], turningPoints: [] },
    { texts: [], turningPoints: [] },
  ]);
});

test("a correction may be plain JSON, and one that cannot be read does not stop the sink", async () => {
  const { database, store } = await setUp();
  const raw = (key: string, text: string): Message => ({ topic: "corrections", key, value: Buffer.from(text) });
  await store(raw("a", "nonsense"), raw("b", '{"type": "hide", "scope": "harbour", "character": "Wheelhouse"}'));
  expect(await database.select("SELECT character FROM corrections")).toEqual([{ character: "Wheelhouse" }]);
});
