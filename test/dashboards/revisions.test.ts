// Whole-archive questions are answered from indexes that hold replaced rows too, until a merge.
import { expect, onTestFinished, test, vi } from "vitest";
import { Database } from "../../runtime/analytics/database.js";
import { purgeDeletedKeys } from "../../runtime/analytics/purge.js";
import { createdBy, migrations } from "../../schemas/tables/migrations.js";
import { type Message, topics } from "../../schemas/topics.js";
import { assignment, message, work } from "../support/archive.js";
import { servedArchive } from "../support/serving.js";

const { context, serve, store } = await servedArchive([]);
const url = await serve();
const get = async (path: string) => (await fetch(`${url}/api/${path}`)).json();
const column = async (path: string, name: string) => (await get(path)).items.map((row) => row[name]);

/** An episode of its own series, in which Ann does something to Bo. A larger one is more like the largest. */
function story(series: string, size: number, word = "sail"): Message[] {
  const vector = [size, 300];
  const tuples = [{ role: "agent", word, sentence: 0, start: 0, end: 1 }];
  const pair = { series, vector, bigrams: size, modelVersion: 1, kinds: [{ kind: "friend", probability: 0.9 }] };
  const part = { scope: series, series, persona: 0, appearances: 1, tuples: size, modelVersion: 1, vector };
  return [
    work(series, { series, sentences: ["Ann does it."], characters: [{ name: "Ann", tuples }] }),
    assignment(series, "Ann", { series }),
    message(topics.characters, { ...part, character: "Ann" }),
    message(topics.relationEmbeddings, { ...pair, subject: "Ann", object: "Bo" }),
    message(topics.relationEmbeddings, { ...pair, subject: "Bo", object: "Ann" }),
  ];
}

const TWO_HOURS = 2 * 3600_000;
const removal = (series: string, age = TWO_HOURS) =>
  story(series, 0).map((each) => ({ ...each, value: null, timestamp: Date.now() - age }));
const gone = Array.from({ length: 60 }, (_, index) => `gone ${index}`);

async function expectCurrentAnswers(): Promise<void> {
  expect(await get("totals")).toMatchObject({ works: 4, characters: 4, pairs: 4 });
  const bySize = ["kept", "back", "small", "shrunk"];
  expect(await column("pairs?limit=2", "series")).toEqual(bySize.slice(0, 2));
  expect(await column("pairs?limit=2&offset=2&kind=friend", "series")).toEqual(bySize.slice(2));
  expect(await column("relation-series", "series")).toEqual(bySize);
  expect(await column("characters?limit=2", "scope")).toEqual(bySize.slice(0, 2));
  expect(await column("similar-characters?scope=kept&character=Ann&limit=2", "scope")).toEqual(["back", "small"]);
  expect(await column("similar-pairs?series=kept&subject=Ann&object=Bo&limit=2", "series")).toEqual(["back", "small"]);
  expect(await column("arrival-shares", "everyone")).toEqual([1, 1, 1, 1]);
  expect((await column("find?does=sail", "scope")).sort()).toEqual(["back", "kept", "small"]);
  expect(await column("find?does=row", "scope")).toEqual(["shrunk"]);
}

test("revised and removed rows neither show nor crowd out the current ones, and a purge frees their space", async () => {
  const database = await Database.open(context().settings);
  onTestFinished(() => database.close());
  const tables = createdBy(migrations, "TABLE");
  for (const table of tables) await database.execute(`SYSTEM STOP MERGES ${table}`);
  const large = [...gone, "shrunk", "back", "lately"].flatMap((series) => story(series, 200));
  await store([...large, ...story("kept", 100), ...story("small", 20)]);
  await store([...[...gone, "back"].flatMap((series) => removal(series)), ...removal("lately", 0)]);
  await store([...story("shrunk", 10, "row"), ...story("back", 50)]);
  await expectCurrentAnswers();

  // Mutations run, but no merge does the purge's work for it.
  for (const table of tables) {
    await database.execute(`ALTER TABLE ${table} MODIFY SETTING max_bytes_to_merge_at_max_space_in_pool = 1`);
    await database.execute(`SYSTEM START MERGES ${table}`);
  }
  await database.execute("ALTER TABLE word_index UPDATE storedAt = 0 WHERE true SETTINGS mutations_sync = 1");
  const mutationsEnd = async () =>
    expect(await database.select("SELECT latest_fail_reason FROM system.mutations WHERE NOT is_done")).toEqual([]);
  for (let round = 0; round < 2; round++) {
    await purgeDeletedKeys(database);
    await vi.waitFor(mutationsEnd, { timeout: 60_000, interval: 200 });
    await expectCurrentAnswers();
  }
  const left = ["back", "kept", "lately", "shrunk", "small"].map((key) => ({ key }));
  const keys = {
    works_versions: "document",
    work_index: "document",
    relations_versions: "series",
  };
  for (const [table, key] of Object.entries(keys)) {
    expect(await database.select(`SELECT DISTINCT ${key} AS key FROM ${table} ORDER BY key`)).toEqual(left);
  }
  expect(await database.select("SELECT count() AS words FROM word_index")).toEqual([{ words: 4 }]);
});
