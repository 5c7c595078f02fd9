import { average } from "../../lists.js";
import type { Loss } from "./encoder.js";
import type { TrainingReport } from "./trainer.js";

const WARM_UP = 0.05;

export interface TrainingOptions {
  loss: Loss;
  seed: number;
  /** The time budget, in the clock's milliseconds. */
  budgetMs: number;
  now(): number;
  /** The caller's chance to do other things. */
  afterStep(steps: number, totalSteps: number): Promise<void>;
}

/**
 * Takes steps until the batches or the time budget run out, and one at least. The pace, which scales the learning rate,
 * warms up and then falls to zero at whichever end is nearer, so a round that is short of time still finishes settled.
 */
export async function runSteps<Batch>(
  batches: Iterable<Batch>,
  totalSteps: number,
  step: (batch: Batch, pace: number) => Promise<number>,
  { budgetMs, now, afterStep }: TrainingOptions,
): Promise<TrainingReport> {
  const began = now();
  const losses: number[] = [];
  let done = 0;
  for (const batch of batches) {
    const loss = await step(batch, Math.min((done + 1 / totalSteps) / WARM_UP, 1 - done));
    const steps = losses.push(loss);
    if (!Number.isFinite(loss)) throw new Error(`training diverged: the loss was ${loss} at step ${steps}`);
    await afterStep(steps, totalSteps);
    done = Math.max(steps / totalSteps, (now() - began) / budgetMs);
    if (done >= 1) break;
  }
  const loss = average(losses.slice(-Math.ceil(losses.length / 10)), (each) => each);
  return { steps: losses.length, loss, seconds: (now() - began) / 1000 };
}
