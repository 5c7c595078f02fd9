import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, expect, test } from "vitest";
import { embed } from "../../../../operators/relations/paper/embed.js";
import { Encoder } from "../../../../operators/relations/paper/encoder.js";
import { PAPER } from "../../../../operators/relations/paper/presets.js";
import { train } from "../../../../operators/relations/paper/train.js";
import { inSpokenOrder } from "../../../../operators/relations/paper/training-set.js";
import { cosine } from "../../../../operators/relations/pairs/vectors.js";
import type { TrainingOptions } from "../../../../operators/relations/training/run-steps.js";
import { startBackend } from "../../../../runtime/relations/backends.js";
import { CheckpointFolder } from "../../../../runtime/relations/checkpoints.js";
import { loadPretrained } from "../../../../runtime/relations/pretrained.js";
import { toyCheckpoint } from "../../../runtime/relations/reference.js";
import { temporaryFolder } from "../../../support/folders.js";
import { bigramsOf, episodes } from "../dialogue.js";

beforeAll(() => startBackend({ backend: "wasm" }));

const base = await loadPretrained(toyCheckpoint("bert"), "");
const preset = { ...PAPER, passes: 1, learningRate: 1e-3 };
const examples = inSpokenOrder(bigramsOf(episodes(4)));
const pause = async () => {};
const options: TrainingOptions = { loss: "inverse", seed: 1, budgetMs: Infinity, now: () => 0, afterStep: pause };

test("training and embedding leak no tensor", async () => {
  const before = tf.memory().numTensors;
  const encoder = new Encoder(base, preset);
  await train(encoder, examples, options);
  await embed(encoder, examples, pause);
  await expect(
    train(encoder, examples, { ...options, afterStep: () => Promise.reject(new Error("stop")) }),
  ).rejects.toThrow("stop");
  encoder.dispose();
  expect(tf.memory().numTensors).toBe(before);
});

test("a round ends at its time budget", async () => {
  let time = 0;
  const timed = { ...options, budgetMs: 2500, now: () => time, afterStep: async () => void (time += 1000) };
  expect(await train(new Encoder(base, preset), examples, timed)).toMatchObject({ steps: 3, seconds: 3 });
});

test("a checkpoint gives the vectors of the encoder that was saved, whatever else is in the batch", async () => {
  const encoder = new Encoder(base, preset);
  await train(encoder, examples, options);
  const folder = new CheckpointFolder({ folder: temporaryFolder(), preset, loss: "inverse" });
  const restored = new Encoder(base, preset, folder.loadPaper(folder.savePaper(await encoder.save())));
  const [alone] = await embed(encoder, [examples[0]], pause);
  const [, inCompany] = await embed(restored, [{ ...examples[0], line: "unheard of ".repeat(40) }, examples[0]], pause);
  expect(cosine(alone!, inCompany!)).toBeCloseTo(1, 5);
});
