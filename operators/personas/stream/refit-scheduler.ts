import type { Block } from "../sampler/blocks.js";
import { climb, FRESH_ROUNDS, sweep } from "../fitting/fit.js";
import type { Sampler } from "../sampler/sampler.js";

/** The share of the archive that must have changed. Settling visits all of it, so this bounds its cost per document. */
const LEAST_CHANGE = 0.05;
/** The growth that calls for EM as well as sweeps. */
const GROWTH_PER_CLIMB = 1.25;
const WARM_ROUNDS = 40;
const SWEEPS = 20;

/** What settling must remember across a restart, in tuples. */
export interface Debt {
  /** Added or removed since the last settling. */
  unsettled: number;
  /** The archive's size at the last climb. */
  climbedAt: number;
}

/** Decides when the whole archive is worth another look, and improves the model on it. */
export class Settling {
  private restUntil = 0;
  private hasRun = false;

  constructor(
    private readonly sampler: Sampler,
    readonly debt: Debt,
    /** The share of the time that may go to it while the stream runs. */
    private readonly budget: number,
  ) {}

  /** At the end of a run that brought in much, the remainder is settled too, however small. */
  isDue(size: number, now: number, finishing: boolean): boolean {
    const least = finishing && this.hasRun ? 0 : LEAST_CHANGE * size;
    return this.debt.unsettled > least && (finishing || now >= this.restUntil);
  }

  rest(now: number, worked: number): void {
    this.restUntil = now + worked * (1 / this.budget - 1);
  }

  /**
   * What a sampler sees first decides its topics, so without a starter each climb begins afresh.
   * The debt is paid only after `publish`, so that a settling cut short by a crash is done again.
   */
  *run(size: number, documents: () => Block[], publish: () => Iterable<void>): Generator<void> {
    const { sampler, debt } = this;
    const { unsettled } = debt;
    const grown = size > GROWTH_PER_CLIMB * debt.climbedAt;
    const afresh = !sampler.starter;
    if (grown) yield* climb(sampler, documents, afresh ? FRESH_ROUNDS : WARM_ROUNDS, afresh);
    for (let number = 1; number <= SWEEPS; number++) yield* sweep(sampler, number);
    yield* publish();
    debt.unsettled -= unsettled;
    debt.climbedAt = grown ? size : Math.min(size, debt.climbedAt);
    this.hasRun = true;
  }
}
