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
import { documentKey } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { episode, episodes } from "../../operators/relations/dialogue.js";
import { attempt, start } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";
import { temporaryLog, untilIdle } from "../../support/logs.js";

const TINY = { encoder: "tiny", backend: "wasm" };
const PATIENT = { timeout: 100_000, interval: 100 };

/** Living trainers, found by the data folder in their arguments. */
function trainersOf(folder: string): number[] {
  const lines = execFileSync("ps", ["-A", "-ww", "-o", "pid=,args="], { encoding: "utf8" }).split("\n");
  return lines.filter((line) => line.includes("trainer-child") && line.includes(folder)).map((line) => parseInt(line));
}

test("scripts become vectors; a second run follows revisions and removals from the saved model", async () => {
  const log = temporaryLog();
  const context = untilIdle(log, TINY);
  const junk = Buffer.from("neither Avro nor JSON");
  await log.append([
    { topic: "casts", key: "tug", value: junk },
    { topic: "extractions", key: documentKey({ kind: "summary", document: "never decoded" }), value: junk },
    ...episodes(5).map((script) => topics.extractions.message(script)),
  ]);
  await relationsRole(context).forEach(() => {});
  expect(await log.count("relation-embeddings")).toBe(6 + 30);
  expect(await currentValues(log, topics.status)).toMatchObject([{ modelVersion: 1, backend: "wasm", problem: null }]);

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
  const trainer = new TrainerProcess(trainerSetup(settingsSchema.parse(TINY), folder));
  const killed = trainer.prepare();
  process.kill(await vi.waitUntil(() => trainersOf(folder)[0], PATIENT), "SIGKILL");
  await expect(killed).rejects.toThrow("the training process was ended by SIGKILL");
  expect(await trainer.prepare()).toBe("wasm");
  expect(getPriority(trainersOf(folder)[0]!)).toBeGreaterThanOrEqual(10);
  trainer.close();
});

test("the trainer does not outlive a run that is killed", async () => {
  const data = temporaryFolder();
  await temporaryLog(data).append(episodes(5).map((script) => topics.extractions.message(script)));
  const { child, output } = start([
    "run",
    "--data",
    data,
    "--roles",
    "relations",
    "--encoder",
    "tiny",
    "--backend",
    "wasm",
  ]);
  await vi.waitFor(() => expect(output.stderr).toContain("training the encoder"), PATIENT);
  expect(trainersOf(data)).toHaveLength(1);
  child.kill("SIGKILL");
  await vi.waitFor(() => expect(trainersOf(data)).toEqual([]), PATIENT);
});

test.each([
  [
    "a backend that is not there",
    ["--backend", "cuda", "--native-tensorflow", "nowhere"],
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
