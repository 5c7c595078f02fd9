import type { Posterior } from "./sampler.js";

/** Per tuple, of appearances that were each weighed without their own counts, so that each is held out in turn. */
export class Perplexity {
  private logEvidence = 0;
  private tuples = 0;

  add({ logEvidence, tuples }: Posterior): void {
    this.logEvidence += logEvidence;
    this.tuples += tuples.length;
  }

  get value(): number {
    return Math.exp(-this.logEvidence / Math.max(1, this.tuples));
  }
}
