import {
  concatWith,
  connect,
  defer,
  EMPTY,
  endWith,
  exhaustMap,
  expand,
  filter,
  from,
  ignoreElements,
  map,
  merge,
  mergeMap,
  type Observable,
  type OperatorFunction,
  takeUntil,
} from "rxjs";
import type { Message } from "../../schemas/topics.js";
import type { Batch } from "../stream/batch.js";

/** A record of `extractions` or `casts`. */
export interface Change extends Message {
  timestamp: number;
  /** Whether the role had committed past it before this start. */
  replayed: boolean;
}

export interface Chore {
  messages: Message[];
  /** Whether it is worth asking again at once. */
  more: boolean;
}

/** A `Learner`, wherever it runs. It must answer in the order in which it is called. */
export interface LearnerLink {
  learn(changes: Change[], caughtUp: boolean): Promise<Chore>;
  work(finishing: boolean): Promise<Chore>;
}

/** A long backlog is answered in several batches. */
function learn(learner: LearnerLink, { items, progress }: Batch<Change>): Observable<Batch<Message>> {
  const caughtUp = progress?.caughtUp ?? true;
  // The position waits with the last of the records that answer for it.
  const last = progress && (caughtUp ? progress : { ...progress, position: {} });
  return from(learner.learn(items, caughtUp)).pipe(
    expand(({ more }) => (more ? learner.learn([], caughtUp) : EMPTY)),
    map(({ messages, more }) => ({ items: messages, progress: more ? undefined : last })),
  );
}

/**
 * Turns changes into the persona topics' messages. Each tick offers the learner spare time, which it takes in slices
 * so that changes never wait long. When the input ends it finishes what is due, unless `stopping` has aborted.
 */
export function updatePersonas(
  learner: LearnerLink,
  ticks: Observable<unknown>,
  stopping: AbortSignal,
): OperatorFunction<Batch<Change>, Batch<Message>> {
  const chores = (finishing: boolean): Observable<Batch<Message>> =>
    defer(() => (stopping.aborted ? EMPTY : learner.work(finishing))).pipe(
      expand(({ more }) => (more && !stopping.aborted ? learner.work(finishing) : EMPTY)),
      filter(({ messages }) => messages.length > 0),
      map(({ messages }) => ({ items: messages })),
    );

  return (batches) =>
    batches.pipe(
      connect((input) =>
        merge(
          input.pipe(mergeMap((batch) => learn(learner, batch))),
          // Only the ticks are cut off: a chore's answer must never be dropped, for the learner takes it as published.
          ticks.pipe(
            takeUntil(input.pipe(ignoreElements(), endWith(true))),
            exhaustMap(() => chores(false)),
          ),
        ),
      ),
      concatWith(chores(true)),
    );
}
