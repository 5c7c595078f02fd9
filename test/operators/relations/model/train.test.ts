import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, expect, test } from "vitest";
import { planRound } from "../../../../operators/relations/training/training-set.js";
import { average, groupBy } from "../../../../operators/lists.js";
import { randomModel } from "../../../../operators/relations/model/base-model.js";
import { embed } from "../../../../operators/relations/model/embed.js";
import { Encoder } from "../../../../operators/relations/model/encoder.js";
import { PRESETS } from "../../../../operators/relations/model/presets.js";
import { type Course, train } from "../../../../operators/relations/model/train.js";
import { bigramsOf } from "../../../../operators/relations/pairs/pairs.js";
import { seededRandom } from "../../../../operators/random.js";
import { coupleKey } from "../../../../operators/relations/training/trainer.js";
import { cosine, mean } from "../../../../operators/relations/pairs/vectors.js";
import { packageFile } from "../../../../runtime/package-files.js";
import { startBackend } from "../../../../runtime/relations/backends.js";
import { CheckpointFolder } from "../../../../runtime/relations/checkpoints.js";
import { readDialogue } from "../../../../runtime/relations/read-dialogue.js";
import { temporaryFolder } from "../../../support/folders.js";
import { episodes, pairsIn } from "../dialogue.js";

beforeAll(() => startBackend({ backend: "wasm" }));

const lesson = planRound(pairsIn(episodes(4)), new Map(), seededRandom(1))!;
const pause = async () => {};
const course: Course = { loss: "inverse", seed: 1, budgetMs: Infinity, now: () => 0, afterStep: pause };

test.each(["tiny", "paper"] as const)("training and embedding in the manner of %s leak no tensor", async (name) => {
  const before = tf.memory().numTensors;
  const encoder = new Encoder(randomModel(), { ...PRESETS[name], layers: 2, passes: 1, minSteps: 0 });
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

test("the six sample episodes are enough to tell their couples apart", async () => {
  const { pairs } = await readDialogue(packageFile("samples/series/Slackwater"), "series");
  const frequent = pairs.filter(({ count }) => count >= 5);
  const encoder = new Encoder(randomModel(), PRESETS.tiny);
  await train(encoder, planRound(frequent, new Map(), seededRandom(1))!, course);
  const composites: Float32Array[] = [];
  for (const [pair] of groupBy(frequent, coupleKey).values())
    composites.push(mean(await embed(encoder, bigramsOf(pair!), pause)));
  const cosines = composites.flatMap((one, index) => composites.slice(0, index).map((other) => cosine(one, other)));
  expect(average(cosines, Math.abs)).toBeLessThan(0.45);
});

test("a checkpoint gives the vectors of the encoder that was saved, whatever else is in the batch", async () => {
  const preset = { ...PRESETS.tiny, layers: 1, minSteps: 0 };
  const encoder = new Encoder(randomModel(), preset);
  await train(encoder, lesson, course);
  const folder = new CheckpointFolder({ folder: temporaryFolder(), preset, loss: "inverse" });
  const restored = new Encoder(randomModel(), preset, folder.load(folder.save(await encoder.save())));
  const [example] = lesson.trial[0]!.heldOut;
  const [alone] = await embed(encoder, [example!], pause);
  const [, inCompany] = await embed(restored, [{ ...example!, line: "unheard of ".repeat(40) }, example!], pause);
  expect(cosine(alone!, inCompany!)).toBeCloseTo(1, 5);
});
