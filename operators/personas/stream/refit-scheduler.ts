import { EM_ROUNDS, runEm, sweep } from "../fitting/fit.js";
import type { Learner } from "./learner.js";

/** The share of the archive that must have changed. A refit visits all of it, so this bounds its cost per document. */
const LEAST_CHANGE = 0.05;
/** The growth that calls for EM as well as sweeps. */
const GROWTH_PER_EM = 1.25;
const SWEEPS = 20;

/** Decides when the whole archive is worth another look, and improves the model on it. */
export class RefitScheduler {
  private restUntil = 0;
  private hasRun = false;

  constructor(
    private readonly learner: Learner,
    /** The share of the time that may go to it while the stream runs. */
    private readonly budget: number,
  ) {}

  /** At the end of a run that brought in much, the remainder is refitted to as well, however small. */
  isDue(now: number, finishing: boolean): boolean {
    const { refit, totals } = this.learner;
    // Noted in the progress, so that it is still due if a crash cuts the review short.
    if (this.learner.hasNewCorrections) refit.changedTuples = Math.max(refit.changedTuples, totals.tuples + 1);
    const least = finishing && this.hasRun ? 0 : LEAST_CHANGE * totals.tuples;
    return refit.changedTuples > least && (finishing || now >= this.restUntil);
  }

  rest(now: number, worked: number): void {
    this.restUntil = now + worked * (1 / this.budget - 1);
  }

  /**
   * What a sampler sees first decides its topics, so without a starter EM begins afresh as the archive grows.
   * The progress is noted only after `publish`, so that a refit cut short by a crash is done again.
   */
  *run<Output>(publish: () => Iterable<Output>): Generator<Output | void> {
    const { sampler, assigner, refit, totals } = this.learner;
    const [size, { changedTuples }] = [totals.tuples, refit];
    const grown = size > GROWTH_PER_EM * refit.tuplesAtLastEm;
    if (grown && !sampler.starter) yield* runEm(sampler, () => assigner.sample.blocks(), EM_ROUNDS);
    for (let number = 1; number <= SWEEPS; number++) yield* sweep(sampler, number);
    yield* publish();
    refit.changedTuples -= changedTuples;
    refit.tuplesAtLastEm = grown ? size : Math.min(size, refit.tuplesAtLastEm);
    this.hasRun = true;
  }
}
