import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, expect, test } from "vitest";
import { planRound } from "../../../../operators/relations/lesson.js";
import { randomModel } from "../../../../operators/relations/model/base-model.js";
import { embed } from "../../../../operators/relations/model/embed.js";
import { Encoder } from "../../../../operators/relations/model/encoder.js";
import { PRESETS } from "../../../../operators/relations/model/presets.js";
import { type Course, train } from "../../../../operators/relations/model/train.js";
import { seededRandom } from "../../../../operators/relations/random.js";
import { cosine } from "../../../../operators/relations/vectors.js";
import { startBackend } from "../../../../runtime/relations/backends.js";
import { CheckpointFolder } from "../../../../runtime/relations/checkpoints.js";
import { temporaryFolder } from "../../../support/folders.js";
import { episodes, pairsIn } from "../dialogue.js";

beforeAll(() => startBackend({ backend: "wasm" }));

const lesson = planRound(pairsIn(episodes(4)), new Map(), seededRandom(1))!;
const pause = async () => {};
const course: Course = { loss: "inverse", seed: 1, budgetMs: Infinity, now: () => 0, afterStep: pause };

test.each(["tiny", "paper"] as const)("training and embedding in the manner of %s leak no tensor", async (name) => {
  const before = tf.memory().numTensors;
  const encoder = new Encoder(randomModel(), { ...PRESETS[name], passes: 1 });
  await train(encoder, lesson, course);
  await embed(encoder, lesson.examples, pause);
  await expect(
    train(encoder, lesson, { ...course, afterStep: () => Promise.reject(new Error("stop")) }),
  ).rejects.toThrow("stop");
  encoder.dispose();
  expect(tf.memory().numTensors).toBe(before);
});

test("a round ends at its time budget", async () => {
  let time = 0;
  const timed = { ...course, budgetMs: 2500, now: () => time, afterStep: async () => void (time += 1000) };
  expect(await train(new Encoder(randomModel(), PRESETS.tiny), lesson, timed)).toMatchObject({ steps: 3, seconds: 3 });
});

test("a checkpoint gives the vectors of the encoder that was saved, whatever else is in the batch", async () => {
  const encoder = new Encoder(randomModel(), PRESETS.tiny);
  await train(encoder, lesson, course);
  const folder = new CheckpointFolder({ folder: temporaryFolder(), preset: PRESETS.tiny, loss: "inverse" });
  const restored = new Encoder(randomModel(), PRESETS.tiny, folder.load(folder.save(await encoder.save())));
  const [example] = lesson.trial[0]!.heldOut;
  const [alone] = await embed(encoder, [example!], pause);
  const [, inCompany] = await embed(restored, [{ ...example!, line: "unheard of ".repeat(40) }, example!], pause);
  expect(cosine(alone!, inCompany!)).toBeCloseTo(1, 5);
});
