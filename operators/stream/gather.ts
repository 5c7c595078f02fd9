import { concat, connect, endWith, filter, ignoreElements, race, startWith, take, timer } from "rxjs";
import type { ObservableInput, OperatorFunction } from "rxjs";
import type { Batch } from "./batch.js";
import { drain } from "./drain.js";
import { total } from "../lists.js";

export interface Pace {
  /** The rest after each write. */
  pauseMs: number;
  /** Input bytes that end the rest early. Keep it under the source's bound on bytes in flight. */
  enoughBytes: number;
}

/**
 * Hands batches to `write` in groups, one group at a time. The first batch after a quiet spell goes at once, and those
 * that arrive during a write or the rest after it go together.
 */
export function gather<Item, Output>(
  { pauseMs, enoughBytes }: Pace,
  write: (group: Batch<Item>[]) => ObservableInput<Output>,
): OperatorFunction<Batch<Item>, Output> {
  return connect((arrivals) => {
    function rest(waiting: Batch<Item>[]) {
      const hasEnough = () => total(waiting, ({ progress }) => progress?.bytes ?? 0) >= enoughBytes;
      const enough = arrivals.pipe(startWith(null), filter(hasEnough), endWith(null));
      return race(enough, timer(pauseMs)).pipe(take(1), ignoreElements());
    }
    return arrivals.pipe(drain((waiting) => concat(write(waiting.splice(0)), rest(waiting))));
  });
}
