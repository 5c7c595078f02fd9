import { concat, connect, endWith, filter, ignoreElements, race, startWith, take, timer } from "rxjs";
import type { ObservableInput, OperatorFunction } from "rxjs";
import type { Batch } from "./batch.js";
import { drain } from "./drain.js";
import { total } from "../lists.js";

export interface Pace {
  /** The rest after a write of so many input bytes. */
  pauseMs(bytes: number): number;
  /** Input bytes that end the rest early. Keep it under the source's bound on bytes in flight. */
  enoughBytes: number;
}

export const bytesOf = (batches: Batch<unknown>[]): number => total(batches, ({ progress }) => progress?.bytes ?? 0);

/**
 * Hands batches to `write` in groups, one group at a time. The first batch after a quiet spell goes at once, and those
 * that arrive during a write or the rest after it go together.
 */
export function gather<Item, Output>(
  { pauseMs, enoughBytes }: Pace,
  write: (group: Batch<Item>[]) => ObservableInput<Output>,
): OperatorFunction<Batch<Item>, Output> {
  return connect((arrivals) => {
    function writeAndRest(waiting: Batch<Item>[]) {
      const group = waiting.splice(0);
      const hasEnough = () => bytesOf(waiting) >= enoughBytes;
      const enough = arrivals.pipe(startWith(null), filter(hasEnough), endWith(null));
      const rest = race(enough, timer(pauseMs(bytesOf(group)))).pipe(take(1), ignoreElements());
      return concat(write(group), rest);
    }
    return arrivals.pipe(drain(writeAndRest));
  });
}
