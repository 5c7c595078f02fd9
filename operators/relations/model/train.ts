import { average, total } from "../../lists.js";
import { type Random, seededRandom } from "../../random.js";
import type { Example, Lesson, TrainingReport } from "../training/trainer.js";
import { Anchors } from "./anchors.js";
import { composeBatches } from "./batches.js";
import type { Encoder } from "./encoder.js";
import { Learner, type Member } from "./learner.js";
import type { Loss, Preset } from "./presets.js";
import { Sequencer } from "./sequence.js";

const WARM_UP = 0.05;
/** A few episodes would give too few steps to learn anything, so their batches are made smaller, down to this. */
const MIN_BATCH_SIZE = 16;
const WANTED_BATCHES = 64;
const MAX_PASSES = 20;

export interface Course {
  loss: Loss;
  seed: number;
  /** The time budget, in the clock's milliseconds. */
  budgetMs: number;
  now(): number;
  /** The caller's chance to do other things. */
  afterStep(steps: number, totalSteps: number): Promise<void>;
}

interface Plan {
  size: number;
  passes: number;
  totalSteps: number;
}

function planFor(examples: number, preset: Preset): Plan {
  const size = Math.min(preset.batchSize, Math.max(MIN_BATCH_SIZE, 4 * Math.ceil(examples / WANTED_BATCHES / 4)));
  const batches = Math.ceil(examples / size);
  const passes = Math.max(preset.passes, Math.min(MAX_PASSES, Math.ceil(preset.minSteps / batches)));
  return { size, passes, totalSteps: passes * batches };
}

/**
 * A smaller archive gives fewer steps, so each goes further. A head that has learnt too little takes everyone for the
 * busiest pair, and one that has learnt too much knows only the lines that it has read.
 */
function headRateFor({ pairs }: Pick<Lesson, "pairs">): number {
  const bigrams = total(pairs, ({ count }) => count);
  return Math.min(1e-2, Math.max(3e-3, 120 / bigrams));
}

function* batchesOf(
  encoder: Encoder,
  examples: Example[],
  { size, passes }: Plan,
  random: Random,
): Generator<Member[]> {
  const { nameRate } = encoder.preset;
  const sequencer = new Sequencer(encoder.base.vocabulary);
  const items = examples.map((example) => ({ ...example, length: sequencer.sequenceOf(example).ids.length }));
  for (let pass = 0; pass < passes; pass++) {
    for (const batch of composeBatches(items, size, random)) {
      yield batch.map((item) => ({ ...item, sequence: sequencer.sequenceOf(item, () => random() < nameRate) }));
    }
  }
}

/**
 * Trains until the preset's passes or the time budget run out, after one step at least. The learning rate warms up and
 * then falls to zero at whichever end is nearer, so a round that is short of time still finishes settled.
 */
export async function train(encoder: Encoder, lesson: Omit<Lesson, "from">, course: Course): Promise<TrainingReport> {
  const began = course.now();
  const random = seededRandom(course.seed);
  const { examples } = lesson;
  const plan = planFor(examples.length, encoder.preset);
  const { totalSteps } = plan;
  if (encoder.preset.anchored) encoder.anchors = Anchors.of(lesson.pairs);
  const learner = new Learner(
    encoder,
    course.loss,
    encoder.anchors.meetingShares(examples),
    random,
    headRateFor(lesson),
  );
  const losses: number[] = [];
  let done = 0;
  try {
    for (const batch of batchesOf(encoder, examples, plan, random)) {
      const loss = await learner.step(batch, Math.min((done + 1 / totalSteps) / WARM_UP, 1 - done));
      if (!Number.isFinite(loss))
        throw new Error(`training diverged: the loss was ${loss} at step ${losses.length + 1}`);
      const steps = losses.push(loss);
      await course.afterStep(steps, totalSteps);
      done = Math.max(steps / totalSteps, (course.now() - began) / course.budgetMs);
      if (done >= 1) break;
    }
  } finally {
    learner.dispose();
  }
  const loss = average(losses.slice(-Math.ceil(losses.length / 10)), (each) => each);
  return { steps: losses.length, loss, seconds: (course.now() - began) / 1000 };
}
