import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { currentBytes, currentValues } from "../../pipelines/snapshot.js";
import type { Settings } from "../../runtime/settings/schema.js";
import { toDocument } from "../../schemas/document.js";
import { topics } from "../../schemas/topics.js";
import { message } from "../pipelines/log-contract.js";
import { attempt, dramatis } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";
import { record } from "../support/records.js";
import { connect, entriesOf, flagsOf, newSettings, reconfigure } from "./logs.js";
import { kcat, python } from "./outside-clients.js";
import { startSchemaRegistry } from "./schema-registry.js";

const SCRIPT = "MARA: Cast off, Zoë.\nZOE: Aye, captain.\nMARA: Mind the rocks.\nZOE: I always do.\n";
const SUMMARY = "Mara Voss rescues the crew. Mara fights the pirates and escapes. Ivo betrays Mara and steals the map.";

const line = (id: string, fields: object) => `${id}\t${JSON.stringify({ id, ...fields })}`;

const runUntilIdle = (settings: Settings, roles: string, ...more: string[]) =>
  dramatis(
    "run",
    ...flagsOf(settings),
    "--data",
    temporaryFolder(),
    "--roles",
    roles,
    "--workers",
    "1",
    "--until-idle",
    ...more,
  );

const readInPython = ({ kafka, topicPrefix }: Settings, topic: string, source: string) =>
  python("read-topic.py", String(kafka), topicPrefix + topic, source);

test("JSON from kcat comes out as Avro that Python decodes with the shipped schemas", async () => {
  const settings = newSettings({ kafkaPartitions: 3 });
  const log = await connect(settings);
  const ids = ["a", "bc", "déf", "ghij", "港/s01e02", "🎭🎭", "removed"];
  await kcat(settings, "summaries", [...ids.map((id) => line(id, { text: SUMMARY })), "removed\t", "broken\t{"]);
  await runUntilIdle(settings, "extract,personas");

  const assignments = await readInPython(settings, "persona-assignments", "schemas/assignment.avsc");
  const mara = assignments.filter(({ character }: any) => character === "Mara Voss");
  expect(mara.map(({ document }: any) => document).sort()).toEqual(ids.slice(0, -1).sort());
  expect(assignments).toEqual(expect.arrayContaining(await currentValues(log, topics.assignments)));
  const letters = await readInPython(settings, "dead-letters", "schemas/dead-letter.avsc");
  expect(letters).toMatchObject([{ document: "broken", topic: "summaries", original: "7b" }]);
});

test("removals and revisions from librdkafka's default partitioner are applied, after what was ingested", async () => {
  const settings = newSettings({ kafkaPartitions: 6 });
  const log = await connect(settings);
  const ids = Array.from({ length: 40 }, (_, number) => `film-${number}`);
  await log.append(ids.map((id) => topics.summaries.message(toDocument({ id, title: "old", text: SUMMARY }))));
  const [removed, revised] = [ids.slice(0, 20), ids.slice(20)];
  const revisions = revised.map((id) => line(id, { title: "new", text: SUMMARY }));
  await kcat(settings, "summaries", [...removed.map((id) => `${id}\t`), ...revisions]);
  await runUntilIdle(settings, "extract");
  const extractions = await currentValues(log, topics.extractions);
  expect(extractions.map(({ document, title }) => `${document} ${title}`).sort()).toEqual(
    revised.map((id) => `${id} new`),
  );
  expect([await log.count("summaries"), await log.count("dead-letters")]).toEqual([20, 0]);
});

test("on topics with Kafka's default limit, what ingest takes is extracted, and the rest is refused by name", async () => {
  const settings = newSettings();
  const log = await connect(settings);
  for (const topic of ["scripts", "extractions"]) await reconfigure(settings, topic, {});
  const random = randomLcg(1);
  const speech = (turn: number) =>
    `${["MARA", "IVO", "ZOE"][turn % 3]}: We reach the mile ${random().toString(36).slice(2)} before it turns, or never.\n`;
  const script = (turns: number) => Array.from({ length: turns }, (_, turn) => speech(turn)).join("");
  const folder = temporaryFolder({ "feature.txt": script(18_000), "saga.txt": script(60_000) });
  const { status, stderr } = await attempt("ingest", folder, "--kind", "script", ...flagsOf(settings));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/saga.*max\.message\.bytes=1048588/)]);
  await runUntilIdle(settings, "extract");
  const [feature, ...others] = (await currentBytes(log, "extractions")).values();
  expect(feature!.length).toBeGreaterThan(1 << 20);
  expect([topics.extractions.codec.decode(feature!).turns.length, others]).toEqual([18_000, []]);
});

test("with a schema registry, Confluent's Python serializers work in both directions", async () => {
  const registry = await startSchemaRegistry();
  const settings = newSettings({ schemaRegistry: registry.url });
  const log = await connect(settings);
  const scripts = `${settings.topicPrefix}scripts`;
  expect(await python("write-script.py", String(settings.kafka), scripts, registry.url, "pilot", SCRIPT)).toBe(0);
  await log.append([message("scripts", "unknown schema", "\0\0\0\0\x63 and a body")]);
  await runUntilIdle(settings, "extract", "--schema-registry", registry.url);

  const [extraction] = await readInPython(settings, "extractions", registry.url);
  expect(extraction.turns[0]).toMatchObject({ speaker: "MARA", text: "Cast off, Zoë." });
  expect([registry.subjects.has(`${settings.topicPrefix}extractions-value`), registry.refusedCalls]).toEqual([
    true,
    [],
  ]);
  expect(await currentValues(log, topics.deadLetters)).toMatchObject([{ cause: expect.stringContaining("schema 99") }]);
  const unconfigured = await connect({ ...settings, schemaRegistry: undefined });
  await expect(entriesOf(unconfigured, "extractions")).rejects.toThrow("--schema-registry is not set");
});

test("a registry that is away is an error of the reader, and never a fault of the record", async () => {
  const registry = await startSchemaRegistry();
  const login = { schemaRegistryUsername: "engine", schemaRegistryPassword: "secret" };
  const settings = newSettings({ schemaRegistry: registry.url, kafkaRetrySeconds: 1, ...login });
  await (
    await connect({ ...settings, kafkaRetrySeconds: 60 })
  ).append([topics.casts.message(record(topics.casts, { series: "harbour" }))]);
  expect(registry.authorization).toBe(`Basic ${btoa("engine:secret")}`);

  const reader = await connect(settings);
  registry.isAway = true;
  await expect(entriesOf(reader, "casts")).rejects.toThrow(/^the schema registry at \S+ did not give schema 1/);
  registry.isAway = false;
  expect(await currentValues(reader, topics.casts)).toMatchObject([{ series: "harbour" }]);
});
