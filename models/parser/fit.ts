import { batchesOf } from "../../operators/parser/layout.js";
import { accuracy } from "./accuracy.js";
import type { Learner, TrainingWord } from "./learner.js";

export interface Course {
  passes: number;
  /** The sentences of one pass, in a new order each time. */
  lesson(pass: number): TrainingWord[][];
  afterPass?(): void;
  heldOut: TrainingWord[][];
  batchWords: number;
  rate: number;
  dropout: number;
}

const WARM_UP_STEPS = 150;

/** The shipped weights follow from this very order, so it cannot give way to `operators/random.ts`. */
export function shuffled<Item>(items: readonly Item[], random: () => number): Item[] {
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

export function report(message: string, figures: object = {}): void {
  const { user, system } = process.cpuUsage();
  console.error(`${Math.round((user + system) / 1e6)} s`.padStart(7), message, JSON.stringify(figures));
}

/** Trains with a rate that falls to zero, so the last weights are the best and no checkpoint needs choosing. */
export function fit(learner: Learner, { passes, lesson, afterPass, heldOut, batchWords, rate, dropout }: Course): void {
  let steps = 0;
  for (let pass = 0; pass < passes; pass++) {
    const batches = [...batchesOf(lesson(pass), batchWords)];
    let loss = 0;
    batches.forEach((batch, index) => {
      loss += learner.study(batch, dropout);
      const left = 1 - (pass + index / batches.length) / passes;
      learner.update(rate * Math.min(left, ++steps / WARM_UP_STEPS));
    });
    const lossPerWord = Number((loss / (batches.length * batchWords)).toFixed(3));
    report(`pass ${pass + 1} of ${passes}`, { lossPerWord, ...accuracy(heldOut, learner.predict(heldOut)) });
    afterPass?.();
  }
}
