import { defer, finalize, type Observable } from "rxjs";
import type { Claim, Position } from "../../pipelines/log.js";
import { furthest, reaches } from "../../pipelines/position.js";

/** Longer than a slow document or a commit ordinarily takes. */
const STALL_MS = 120_000;

/** Notices a pipeline that has been given input and commits none of it, whatever the reason. */
export class ProgressWatch {
  private readonly waitingSince = new Map<Claim, number>();

  constructor(private readonly now = () => performance.now()) {}

  isStalled(): boolean {
    return [...this.waitingSince.values()].some((since) => this.now() - since > STALL_MS);
  }

  watching<Output>(pipeline: (claim: Claim) => Observable<Output>): (claim: Claim) => Observable<Output> {
    return (claim) => defer(() => pipeline(this.watched(claim))).pipe(finalize(() => this.waitingSince.delete(claim)));
  }

  private watched(claim: Claim): Claim {
    const { waitingSince, now } = this;
    let { committed } = claim;
    let given: Position = {};
    return {
      committed,
      ends: () => claim.ends(),
      async *read(from, signal) {
        for await (const fetch of claim.read(from, signal)) {
          given = furthest(given, fetch.position);
          if (!signal.aborted && !reaches(committed, given) && !waitingSince.has(claim)) waitingSince.set(claim, now());
          yield fetch;
        }
      },
      async commit(messages, position) {
        await claim.commit(messages, position);
        if (!reaches(committed, position) && waitingSince.has(claim)) waitingSince.set(claim, now());
        committed = furthest(committed, position);
        if (reaches(committed, given)) waitingSince.delete(claim);
      },
    };
  }
}
