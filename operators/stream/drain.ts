import { defer, EMPTY, exhaustMap, type ObservableInput, of, type OperatorFunction, repeat, tap } from "rxjs";

/**
 * Queues items, and calls `write` one call at a time for as long as any are waiting. It takes from the front those that
 * it writes. A `concatMap` would keep a turn for each item, and skipping thousands of spent ones overflows the stack.
 */
export function drain<Item, Output>(
  write: (waiting: Item[]) => ObservableInput<Output>,
): OperatorFunction<Item, Output> {
  return (items) =>
    defer(() => {
      const waiting: Item[] = [];
      const writes = defer(() => write(waiting)).pipe(repeat({ delay: () => (waiting.length > 0 ? of(0) : EMPTY) }));
      return items.pipe(
        tap((item) => waiting.push(item)),
        exhaustMap(() => writes),
      );
    });
}
