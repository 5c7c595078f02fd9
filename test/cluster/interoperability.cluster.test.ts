import { expect, test } from "vitest";
import { currentValues } from "../../pipelines/snapshot.js";
import type { Settings } from "../../runtime/settings/schema.js";
import { topics } from "../../schemas/topics.js";
import { message } from "../pipelines/log-contract.js";
import { attempt, dramatis, jsonLines } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";
import { record } from "../support/records.js";
import { connect, entriesOf, flagsOf, newSettings } from "./logs.js";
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
  await connect(settings);
  const ids = ["a", "bc", "déf", "ghij", "港/s01e02", "🎭🎭", "removed"];
  await kcat(settings, "summaries", [...ids.map((id) => line(id, { text: SUMMARY })), "removed\t", "broken\t{"]);
  await runUntilIdle(settings, "extract,personas");

  const assignments = await readInPython(settings, "persona-assignments", "schemas/assignment.avsc");
  const mara = assignments.filter(({ character }: any) => character === "Mara Voss");
  expect(mara.map(({ document }: any) => document).sort()).toEqual(ids.slice(0, -1).sort());
  expect(assignments).toEqual(
    expect.arrayContaining(jsonLines(await dramatis("export", "assignments", ...flagsOf(settings)))),
  );
  const letters = await readInPython(settings, "dead-letters", "schemas/dead-letter.avsc");
  expect(letters).toMatchObject([{ document: "broken", topic: "summaries", original: "7b" }]);
});

test("a record on the wrong partition is a dead letter, replayed only if its id has no other record", async () => {
  const settings = newSettings();
  const log = await connect(settings);
  // Both ids belong on partition 0.
  await kcat(settings, "scripts", [line("held", { text: SCRIPT })]);
  await kcat(settings, "scripts", [line("held", { text: "OLD: Text." }), line("stray", { text: SCRIPT })], "-p", "1");
  await runUntilIdle(settings, "extract");
  const remedy = { cause: expect.stringContaining("partitioner=murmur2_random") };
  expect(await currentValues(log, topics.deadLetters)).toContainEqual(
    expect.objectContaining({ document: "stray", ...remedy }),
  );

  await attempt("replay", ...flagsOf(settings));
  await runUntilIdle(settings, "extract");
  const extractions = await currentValues(log, topics.extractions);
  expect(extractions.map(({ document, turns }) => `${document}: ${turns.length}`).sort()).toEqual([
    "held: 4",
    "stray: 4",
  ]);
});

test("a feature-length script fits in both directions, and a document over the limit is refused by name", async () => {
  const settings = newSettings();
  const speech = (turn: number) =>
    `${["MARA", "IVO", "ZOE"][turn % 3]}: We reach mile ${turn} before the tide turns, or never.\n`;
  const script = (turns: number) => Array.from({ length: turns }, (_, turn) => speech(turn)).join("");
  const folder = temporaryFolder({ "feature.txt": script(5000), "saga.txt": script(20_000) });
  const { status, stderr } = await attempt("ingest", folder, "--kind", "script", ...flagsOf(settings));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/saga.*limit.*1,?048/)]);
  await runUntilIdle(settings, "extract");
  const extractions = await currentValues(await connect(settings), topics.extractions);
  expect(extractions.map(({ document, turns }) => [document, turns.length])).toEqual([["feature", 5000]]);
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
  expect(registry.subjects).toContain(`${settings.topicPrefix}extractions-value`);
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
