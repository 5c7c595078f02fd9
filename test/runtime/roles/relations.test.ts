import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { currentValues } from "../../../pipelines/snapshot.js";
import { TrainerProcess } from "../../../runtime/relations/trainer-process.js";
import { trainerSetup } from "../../../runtime/relations/trainer-setup.js";
import { relationsRole } from "../../../runtime/roles/relations.js";
import { settingsSchema } from "../../../runtime/settings/schema.js";
import { lagOf } from "../../../runtime/commands/status.js";
import { documentKey } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { episode, episodes } from "../../operators/relations/dialogue.js";
import { attempt, dramatis, start } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";
import { temporaryLog, untilIdle } from "../../support/logs.js";
import { record } from "../../support/records.js";
import { toyHub } from "../relations/toy-hub.js";

/** The trainer has low priority, so on a busy machine a whole round could take minutes. */
const SHORT_ROUND = { backend: "wasm", roundSeconds: 1 };
const SHORT_RUN = ["run", "--roles", "relations", "--backend", "wasm", "--round-seconds", "1"];
const PATIENT = { timeout: 100_000, interval: 100 };
const correction = topics.corrections.message(
  record(topics.corrections, {
    type: "relationship",
    scope: "tug",
    subject: "MARA",
    object: "ODD",
    kinds: ["superior"],
  }),
);

/** Living trainers, found by the data folder in their arguments. */
function trainersOf(folder: string): number[] {
  const lines = execFileSync("ps", ["-A", "-ww", "-o", "pid=,args="], { encoding: "utf8" }).split("\n");
  return lines.filter((line) => line.includes("trainer-child") && line.includes(folder)).map((line) => parseInt(line));
}

test("scripts become vectors; a second run follows revisions and removals from the saved model", async () => {
  const log = temporaryLog();
  const context = untilIdle(log, SHORT_ROUND);
  const junk = Buffer.from("neither Avro nor JSON");
  await log.append([
    { topic: "casts", key: "tug", value: junk },
    correction,
    ...episodes(5).map((script) => topics.extractions.message(script)),
  ]);
  await relationsRole(context).forEach(() => {});
  expect(await log.count("relation-embeddings")).toBe(6 + 30);
  expect(await currentValues(log, topics.status)).toMatchObject([{ modelVersion: 2, backend: "wasm", problem: null }]);

  await log.append([
    topics.extractions.tombstone(documentKey(episode(1))),
    topics.extractions.message(episode(2, { revision: 2, couples: [["MARA", "WREN"]] })),
  ]);
  await relationsRole(context).forEach(() => {});
  const vectors = await currentValues(log, topics.relationEmbeddings);
  const wholes = vectors.filter(({ document }) => document === null);
  expect(wholes.map(({ bigrams }) => bigrams).sort()).toEqual([...Array(6).fill(15), 5, 5]);
  expect(vectors).toHaveLength(8 + 20);
  expect(new Set(vectors.map(({ modelVersion }) => modelVersion)).size).toBe(1);
  expect(JSON.stringify([vectors, await currentValues(log, topics.relationArchetypes)])).not.toContain("tug/e1");
  expect(readdirSync(join(context.settings.data, "relations")).length).toBeLessThanOrEqual(4);
  await vi.waitFor(() => expect(trainersOf(context.settings.data)).toEqual([]), PATIENT);
});

test("a trainer that is killed says so, and starts again at low priority when next needed", async () => {
  const folder = temporaryFolder();
  const trainer = new TrainerProcess(trainerSetup(settingsSchema.parse(SHORT_ROUND), folder));
  const killed = trainer.prepare();
  process.kill(await vi.waitUntil(() => trainersOf(folder)[0], PATIENT), "SIGKILL");
  await expect(killed).rejects.toThrow("the training process was ended by SIGKILL");
  expect(await trainer.prepare()).toEqual({ backend: "wasm", passedOver: [] });
  expect(getPriority(trainersOf(folder)[0]!)).toBeGreaterThanOrEqual(10);
  trainer.close();
});

test("a run killed in a round takes its trainer with it, and the next trains again", async () => {
  const data = temporaryFolder();
  const log = temporaryLog(data);
  const run = [...SHORT_RUN, "--data", data];
  await log.append([correction, ...episodes(5).map((script) => topics.extractions.message(script))]);
  const { child, ended } = start(run);
  const trainer = await vi.waitUntil(() => trainersOf(data)[0], { ...PATIENT, interval: 20 });

  // New episodes are answered while the trainer is held still.
  process.kill(trainer, "SIGSTOP");
  await log.append(episodes(5, 6).map((script) => topics.extractions.message(script)));
  await vi.waitFor(async () => expect(await lagOf(log, "relations")).toBe(0), PATIENT);
  expect(await log.count("relation-embeddings")).toBe(6 + 60);
  child.kill("SIGKILL");
  process.kill(trainer, "SIGCONT");
  await ended;
  await vi.waitFor(() => expect(trainersOf(data)).toEqual([]), PATIENT);

  await dramatis(...run, "--until-idle");
  expect(await currentValues(log, topics.status)).toMatchObject([{ modelVersion: 2, problem: null }]);
  const versions = (await currentValues(log, topics.relationEmbeddings)).map(({ modelVersion }) => modelVersion);
  expect(versions).toEqual(Array(6 + 60).fill(2));
});

test("a download that fails shows in status, and is tried again", async () => {
  const [data, hub] = [temporaryFolder(), await toyHub()];
  const log = temporaryLog(data);
  await log.append(episodes(5).map((script) => topics.extractions.message(script)));
  const { output } = start([...SHORT_RUN, "--data", data, "--encoder", "paper"], {
    HF_ENDPOINT: hub.url,
    DRAMATIS_ENCODER_CACHE: temporaryFolder(),
  });
  await vi.waitFor(() => expect(output.stderr).toContain("the encoder failed"), PATIENT);
  expect(await dramatis("status", "--data", data)).toMatch(/Problem +relations: .* could not be downloaded/);

  hub.breaks = false;
  const recovered = [{ modelVersion: 2, backend: "wasm", problem: null }];
  await vi.waitFor(async () => expect(await currentValues(log, topics.status)).toMatchObject(recovered), PATIENT);
});

test.each([
  [
    "a backend that is not there",
    ["--backend", "cuda", "--native-tensorflow", "nowhere", "--encoder", "paper"],
    /--backend cuda cannot be used on this machine/,
  ],
  [
    "a model too large for its backend",
    ["--backend", "wasm", "--encoder", "paper"],
    /needs about 4\.\d GiB, and the wasm backend has 3.0 GiB/,
  ],
])("%s is refused before there is anything to learn", async (_, flags, message) => {
  const config = { model_type: "distilbert", activation: "gelu", dim: 768, n_heads: 12, n_layers: 6, hidden_dim: 3072 };
  const checkpoint = temporaryFolder({ "config.json": JSON.stringify(config) });
  const { status, stderr } = await attempt(
    "run",
    "--data",
    temporaryFolder(),
    "--roles",
    "relations",
    "--encoder-checkpoint",
    checkpoint,
    ...flags,
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});
