import {
  BehaviorSubject,
  concat,
  concatMap,
  defer,
  endWith,
  filter,
  ignoreElements,
  map,
  race,
  take,
  tap,
  timer,
} from "rxjs";
import type { ObservableInput, OperatorFunction } from "rxjs";
import type { Batch } from "./batch.js";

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
  return (batches) =>
    defer(() => {
      const waiting: Batch<Item>[] = [];
      const waitingBytes = new BehaviorSubject(0);
      const enough = waitingBytes.pipe(
        filter((bytes) => bytes >= enoughBytes),
        endWith(0),
      );
      const rest = race(enough, timer(pauseMs)).pipe(take(1), ignoreElements());
      return batches.pipe(
        map((batch) => {
          waiting.push(batch);
          waitingBytes.next(waitingBytes.value + (batch.progress?.bytes ?? 0));
        }),
        tap({ complete: () => waitingBytes.complete() }),
        concatMap(() => {
          if (waiting.length === 0) return [];
          waitingBytes.next(0);
          return concat(write(waiting.splice(0)), rest);
        }),
      );
    });
}
