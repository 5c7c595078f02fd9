import { asyncScheduler, defer, endWith, filter, ignoreElements, map, merge, type Observable, of } from "rxjs";
import { type OperatorFunction, repeat, Subject, subscribeOn, take, takeWhile, tap } from "rxjs";
import type { Batch, Progress } from "./batch.js";

/** One pass through a model's stages. Each stage emits it once, with its own items in place of the last stage's. */
export interface Turn<Item> {
  items: Item[];
  /** Whether all that the log held at the start has come. Until then a model knows too little to publish. */
  caughtUp: boolean;
  /** No input is waiting, so a stage may do a slice of background work. */
  idle: boolean;
  /** No more input will come, so work that could have waited is due. */
  finishing: boolean;
  /** The documents that are news in this turn, and since when the oldest has waited. */
  arrivals?: { documents: number; since: number };
  /** Set by a stage that has not yet answered all of the input. The next turn comes at once, and brings no more. */
  backlog?: boolean;
  /** Set by a stage with background work in hand. The next turn comes at once, and new input goes first. */
  busy?: boolean;
  /** Set by a stage that awaits something outside, such as a training round. The next turn comes with a tick. */
  waiting?: boolean;
}

export type Stage<In, Out> = OperatorFunction<Turn<In>, Turn<Out>>;

/** Saves the stages' state. It is called only between turns, and no turn starts until it is done. */
export interface Checkpoints {
  isDue(): boolean;
  save(position: Progress["position"], caughtUp: boolean): Promise<void>;
}

export interface TurnSignals {
  checkpoints?: Checkpoints;
  /** Each brings an idle turn, for whatever has fallen due. */
  ticks: Observable<unknown>;
  /** Once this aborts, a backlog and background work are left for the next start. */
  stopping: AbortSignal;
}

/** Decides what the next turn is for, and holds the input's progress back until that input has been answered. */
class TurnScheduler<In> {
  /** How far the stages have been given their input, in every partition. */
  readonly position: Record<string, number> = {};
  private readonly arrived: Batch<In>[] = [];
  private held: Progress | undefined;
  private last: Omit<Turn<unknown>, "items"> = { caughtUp: false, idle: false, finishing: false };
  private ticked = false;
  private ended = false;

  constructor(private readonly stopping: AbortSignal) {}

  readonly receive = (batch: Batch<In>): void => void this.arrived.push(batch);
  readonly tick = (): void => void (this.ticked = true);
  readonly end = (): void => void (this.ended = true);

  get caughtUp(): boolean {
    return this.last.caughtUp;
  }

  next(): Turn<In> | "wait" | "done" {
    const { caughtUp, idle, finishing, backlog, busy, waiting } = this.last;
    if (backlog && !this.stopping.aborted) return { items: [], caughtUp, idle: false, finishing: false };
    if (this.arrived.length > 0 && !backlog) return this.inputTurn();
    if (this.stopping.aborted || !caughtUp) return this.ended ? "done" : "wait";
    if (finishing && !busy && !waiting) return "done";
    if (idle && !busy && !this.ticked && finishing === this.ended) return "wait";
    this.ticked = false;
    return { items: [], caughtUp, idle: true, finishing: this.ended };
  }

  conclude<Out>({ items, ...turn }: Turn<Out>): Batch<Out> {
    const { held } = this;
    this.last = turn;
    if (!held || turn.backlog) return { items };
    this.held = undefined;
    // While it recovers, a model has answered nothing, but the source must have its bytes back to read on.
    return { items, progress: turn.caughtUp ? held : { ...held, position: {} } };
  }

  private inputTurn(): Turn<In> {
    const batches = this.arrived.splice(0);
    for (const { progress } of batches) {
      Object.assign(this.position, progress?.position);
      if (progress) this.held = { ...progress, bytes: progress.bytes + (this.held?.bytes ?? 0) };
    }
    const caughtUp = this.held?.caughtUp ?? this.last.caughtUp;
    return { items: batches.flatMap(({ items }) => items), caughtUp, idle: false, finishing: false };
  }
}

/**
 * Sends turns through a model's stages, one at a time, so that no stage sees another's state half changed. Input goes
 * first, and background work fills the gaps. It completes when the input has ended and nothing is left to do.
 *
 * The stages are subscribed to anew for each turn, so what they remember belongs in the objects that they are given.
 */
export function inTurns<In, Out>(
  { ticks, stopping, checkpoints }: TurnSignals,
  stages: Stage<In, Out>,
): OperatorFunction<Batch<In>, Batch<Out>> {
  return (batches) =>
    defer(() => {
      const scheduler = new TurnScheduler<In>(stopping);
      const woken = new Subject<void>();
      const wake = () => woken.next();
      const signals = merge(
        batches.pipe(tap({ next: scheduler.receive, complete: scheduler.end }), tap({ next: wake, complete: wake })),
        ticks.pipe(tap(scheduler.tick), tap(wake)),
      );
      const checkpoint = defer(async () => checkpoints?.save(scheduler.position, scheduler.caughtUp)).pipe(
        ignoreElements(),
      );
      const turns = defer((): Observable<Batch<Out> | "done"> => {
        if (checkpoints?.isDue()) return checkpoint;
        const turn = scheduler.next();
        if (turn === "done") return checkpoint.pipe(endWith(turn));
        if (turn === "wait") return woken.pipe(take(1), ignoreElements());
        return of(turn).pipe(
          stages,
          map((answered) => scheduler.conclude(answered)),
        );
      });
      // Each turn has a task of the event loop to itself, so that input can arrive between two.
      return merge(signals.pipe(ignoreElements()), turns.pipe(subscribeOn(asyncScheduler), repeat())).pipe(
        takeWhile((batch) => batch !== "done"),
        filter(({ items, progress }) => items.length > 0 || progress !== undefined),
      );
    });
}
