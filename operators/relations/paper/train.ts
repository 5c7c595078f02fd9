import { type Random, seededRandom } from "../../random.js";
import { runSteps, type TrainingOptions } from "../training/run-steps.js";
import type { TrainingReport } from "../training/trainer.js";
import { composeBatches } from "./batches.js";
import type { Encoder } from "./encoder.js";
import type { Example } from "./example.js";
import { Learner, type Member } from "./learner.js";
import { Sequencer } from "./sequence.js";

function* batchesOf({ preset, base }: Encoder, examples: Example[], random: Random): Generator<Member[]> {
  const sequencer = new Sequencer(base.vocabulary);
  const items = examples.map((example) => ({ ...example, length: sequencer.sequenceOf(example).ids.length }));
  for (let pass = 0; pass < preset.passes; pass++) {
    for (const batch of composeBatches(items, preset.batchSize, random)) {
      yield batch.map((item) => ({ ...item, sequence: sequencer.sequenceOf(item, () => random() < preset.nameRate) }));
    }
  }
}

/** `examples` are in the order of their scripts, at least within each couple. */
export async function train(encoder: Encoder, examples: Example[], options: TrainingOptions): Promise<TrainingReport> {
  const { passes, batchSize } = encoder.preset;
  const batches = batchesOf(encoder, examples, seededRandom(options.seed));
  const learner = new Learner(encoder, options.loss);
  const totalSteps = passes * Math.ceil(examples.length / batchSize);
  return runSteps(batches, totalSteps, (batch, pace) => learner.step(batch, pace), options).finally(() =>
    learner.dispose(),
  );
}
