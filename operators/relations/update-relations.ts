import {
  asyncScheduler,
  defer,
  filter,
  ignoreElements,
  map,
  merge,
  type Observable,
  of,
  type OperatorFunction,
  repeat,
  subscribeOn,
  take,
  takeUntil,
  takeWhile,
  tap,
} from "rxjs";
import type { Message } from "../../schemas/topics.js";
import type { Batch } from "../stream/batch.js";
import { measurements } from "../metrics/measurements.js";
import { Agenda, type RelationPorts } from "./stream/agenda.js";
import type { Change } from "./stream/archive.js";
import { ROLE } from "./stream/status.js";

/** `sentAt` is when its document was submitted. It is null for a change that is only being read again to recover. */
export type TimedChange = Change & { sentAt: number | null };

export interface RelationSignals {
  /** Prompts a look at the clock, for a round or a retry that has fallen due. */
  ticks: Observable<unknown>;
  /** Abandons the work in hand. The next start finds it again. */
  stop: Observable<unknown>;
}

function measure(changes: TimedChange[], now: number): Message[] {
  const waits = changes.flatMap((change) => ("key" in change && change.sentAt !== null ? [now - change.sentAt] : []));
  if (waits.length === 0) return [];
  return measurements(ROLE, now, {
    documents: waits.length,
    latencyMs: waits.reduce((one, other) => Math.max(one, other)),
  });
}

/** Runs the agenda's tasks one after another, each in a turn of the event loop of its own. */
function work(agenda: Agenda, ticks: Observable<unknown>): Observable<Batch<Message>> {
  const nextChange = merge(agenda.changed, ticks).pipe(take(1), ignoreElements());
  const step = defer(() => {
    const task = agenda.next();
    if (task === "finished") return of(null);
    return task === "wait" ? nextChange : Promise.resolve(task());
  });
  return step.pipe(
    subscribeOn(asyncScheduler),
    repeat(),
    takeWhile((items) => items !== null),
    filter((items) => items.length > 0),
    map((items) => ({ items })),
  );
}

/**
 * Turns changes to scripts and casts into relation vectors and archetypes, retraining the encoder as they mount up.
 * The input must start from the beginning of the log. Once it ends, a last round is run and published.
 *
 * A batch's progress goes on at once, ahead of the vectors that it leads to. That is safe only because every start
 * compares all of the input with what is published.
 */
export function updateRelations(
  ports: RelationPorts & RelationSignals,
): OperatorFunction<Batch<TimedChange>, Batch<Message>> {
  return (changes) =>
    defer(() => {
      const agenda = new Agenda(ports);
      const progress = changes.pipe(
        tap({ next: (batch) => agenda.accept(batch), complete: () => agenda.endInput() }),
        map((batch) => ({ ...batch, items: measure(batch.items, ports.now()) })),
      );
      return merge(progress, work(agenda, ports.ticks).pipe(takeUntil(ports.stop)));
    });
}
