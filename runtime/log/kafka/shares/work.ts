import type { Logger } from "pino";
import { defer, finalize, Observable, type Subscription, switchMap } from "rxjs";
import { type Claim, Fenced } from "../../../../pipelines/log.js";
import type { GroupMember } from "./group.js";

export interface ReleasableClaim extends Claim {
  /** Whether it has sent records on to other shares. */
  readonly hasForwarded: boolean;
  /** Fences the previous holder and reads its position. */
  take(): Promise<void>;
  release(): Promise<void>;
}

export interface Work<Output> {
  member: GroupMember;
  claimOf(share: number): ReleasableClaim;
  pipeline(claim: Claim): Observable<Output>;
  /** Is given what must end before the log closes. */
  track(cleanUp: Promise<unknown>): void;
  stopping?: AbortSignal;
  logger?: Logger;
}

/**
 * Keeps one pipeline running on each share that the group gives this member. A share whose claim was fenced is
 * claimed again only once the group has confirmed it again, so a stale process cannot keep fencing the right one.
 */
export function workOnShares<Output>({ member, claimOf, pipeline, track, stopping, logger }: Work<Output>) {
  return new Observable<Output>((subscriber) => {
    const running = new Map<number, Subscription>();
    const finished = new Set<number>();
    let held: readonly number[] | undefined;
    let hasForwarded = false;

    function completeIfDone() {
      const isFinished = held?.length && held.every((share) => finished.has(share));
      if (running.size > 0 || !(isFinished || stopping?.aborted)) return;
      if (!hasForwarded || stopping?.aborted) return subscriber.complete();
      // A share may have read to its end before another forwarded records to it. The next confirmation restarts all.
      hasForwarded = false;
      finished.clear();
    }

    function start(share: number) {
      const claim = claimOf(share);
      logger?.info({ share }, "claiming a share");
      const subscription = defer(() => claim.take())
        .pipe(
          switchMap(() => pipeline(claim)),
          finalize(() => {
            running.delete(share);
            hasForwarded ||= claim.hasForwarded;
            track(claim.release());
            completeIfDone();
          }),
        )
        .subscribe({
          next: (output) => subscriber.next(output),
          complete: () => finished.add(share),
          error(error: unknown) {
            if (error instanceof Fenced) logger?.warn({ share, cause: error.message }, "lost a claim");
            else subscriber.error(error);
          },
        });
      running.set(share, subscription);
    }

    function hold(shares: readonly number[]) {
      if (shares.length === 0 && held?.length !== 0) logger?.info("standing by");
      held = shares;
      for (const [share, subscription] of running) if (!shares.includes(share)) subscription.unsubscribe();
      for (const share of shares) {
        if (!running.has(share) && !finished.has(share) && !stopping?.aborted && !subscriber.closed) start(share);
      }
      completeIfDone();
    }

    const leaving = new AbortController();
    track(member.participate(hold, leaving.signal).catch((error: unknown) => subscriber.error(error)));
    stopping?.addEventListener("abort", completeIfDone, { signal: leaving.signal });
    completeIfDone();
    return () => {
      for (const subscription of running.values()) subscription.unsubscribe();
      leaving.abort();
    };
  });
}
