import {
  BehaviorSubject,
  filter,
  firstValueFrom,
  fromEvent,
  Observable,
  type OperatorFunction,
  pipe,
  race,
  tap,
} from "rxjs";
import type { Batch, Delivered } from "../operators/stream/batch.js";
import { drain } from "../operators/stream/drain.js";
import type { Message } from "../schemas/topics.js";
import type { Claim, Entry, Fetch, Position } from "./log.js";
import { furthest, hasCaughtUp, isBefore, reaches } from "./position.js";

const MAX_BYTES_IN_FLIGHT = 8 << 20;
/** Batches stop sharing a commit at this size, because a transaction has a time limit. */
const MESSAGES_PER_COMMIT = 20_000;
const ENTRY_OVERHEAD = 200;

export interface Lifetime {
  /** Once this aborts, nothing more is read. What was read is still committed. */
  stopping: AbortSignal;
  /** Resolves when no more input will be written, so that the source can read to the end and complete. */
  inputDone?: Promise<void>;
}

export type Delivery = Entry & Delivered;

export interface Commit {
  messages: readonly Message[];
  position: Position;
}

const sizeOf = (entries: Entry[]) => entries.reduce((sum, { value }) => sum + ENTRY_OVERHEAD + (value?.length ?? 0), 0);

/** Takes whole batches from the front. */
function takeCommit(waiting: Batch<Message>[]): Batch<Message>[] {
  let messages = 0;
  const last = waiting.findIndex(({ items }) => (messages += items.length) >= MESSAGES_PER_COMMIT);
  return waiting.splice(0, last < 0 ? waiting.length : last + 1);
}

/**
 * The two ends of a pipeline. RxJS has no backpressure, so they share a count of the bytes in flight: the source
 * stops fetching at a bound, and only a commit frees them. Every batch that is read must therefore reach `commit`.
 */
export class Flow {
  private readonly bytesInFlight = new BehaviorSubject(0);
  private readonly uncommittedBatches = new BehaviorSubject(0);
  private readonly startedAt = Date.now();
  private position: Position;

  constructor(
    private readonly claim: Claim,
    readonly lifetime: Lifetime,
    private readonly maxBytesInFlight = MAX_BYTES_IN_FLIGHT,
  ) {
    this.position = claim.committed;
  }

  /** Begins with an empty batch, which tells a role with nothing to read that it has caught up. */
  read(from: Position = this.claim.committed): Observable<Batch<Delivery>> {
    return new Observable((subscriber) => {
      const reading = new AbortController();
      const stop = () => reading.abort();
      if (this.lifetime.stopping.aborted) stop();
      this.lifetime.stopping.addEventListener("abort", stop);
      this.pump(from, reading, (batch) => subscriber.next(batch)).then(
        () => subscriber.complete(),
        (error: unknown) => subscriber.error(error),
      );
      return () => {
        this.lifetime.stopping.removeEventListener("abort", stop);
        stop();
        // Wakes a pump that is waiting for a commit that will never come.
        this.bytesInFlight.next(this.bytesInFlight.value);
      };
    });
  }

  /** Sends records that are not the claim's input ahead of it, under the same bound. None of them is news. */
  async *replay(fetches: AsyncIterable<Fetch>): AsyncIterable<Batch<Delivery>> {
    for await (const { entries, position } of fetches) {
      if (this.lifetime.stopping.aborted) return;
      const items = entries.map((entry) => ({ waitingSince: null, ...entry }));
      yield { items, progress: { position, bytes: this.admit(entries), caughtUp: false } };
      await this.whenInFlight((bytes) => bytes < this.maxBytesInFlight);
    }
  }

  /** Commits in order. The batches that arrive during one commit share the next. */
  commit(): OperatorFunction<Batch<Message>, Commit> {
    return pipe(
      tap(() => this.uncommittedBatches.next(this.uncommittedBatches.value + 1)),
      drain((waiting) => this.write(takeCommit(waiting))),
    );
  }

  /** Resolves when every batch that has reached `commit` is in the log. */
  async whenCommitted(): Promise<void> {
    await firstValueFrom(this.uncommittedBatches.pipe(filter((batches) => batches === 0)));
  }

  /** Resolves when all that was read has been committed, or when the lifetime ends. */
  whenIdle(): Promise<void> {
    return this.whenInFlight((bytes) => bytes === 0);
  }

  private async whenInFlight(isLowEnough: (bytes: number) => boolean): Promise<void> {
    const { stopping } = this.lifetime;
    if (stopping.aborted) return;
    await firstValueFrom(race(this.bytesInFlight.pipe(filter(isLowEnough)), fromEvent(stopping, "abort")));
  }

  private admit(entries: Entry[]): number {
    const bytes = sizeOf(entries);
    this.bytesInFlight.next(this.bytesInFlight.value + bytes);
    return bytes;
  }

  private deliver(entry: Entry): Delivery {
    const isReplay = isBefore(entry, this.claim.committed);
    return { waitingSince: isReplay ? null : Math.max(entry.timestamp, this.startedAt), ...entry };
  }

  private async pump(from: Position, reading: AbortController, emit: (batch: Batch<Delivery>) => void): Promise<void> {
    const { signal } = reading;
    const endsAtStart = await this.claim.ends();
    let position = from;
    let more = false;
    let caughtUp = false;
    let lastEnds: Position | undefined;
    const hasRead = (ends: Position) => hasCaughtUp({ position, more }, ends);
    const stopAtLastEnds = () => lastEnds && hasRead(lastEnds) && reading.abort();
    const send = (items: Entry[]) => {
      const bytes = this.admit(items);
      caughtUp ||= hasRead(endsAtStart);
      emit({ items: items.map((entry) => this.deliver(entry)), progress: { position, bytes, caughtUp } });
    };

    const follow = async () => {
      for await (const fetch of this.claim.read(from, signal)) {
        if (signal.aborted) return;
        position = furthest(position, fetch.position);
        more = fetch.more ?? false;
        send(fetch.entries);
        stopAtLastEnds();
        await firstValueFrom(this.bytesInFlight.pipe(filter((n) => n < this.maxBytesInFlight || signal.aborted)));
      }
    };
    const findLastEnds = async () => {
      await this.lifetime.inputDone;
      if (signal.aborted) return;
      lastEnds = await this.claim.ends();
      stopAtLastEnds();
    };

    send([]);
    await new Promise<void>((resolve, reject) => {
      follow().then(resolve, reject);
      if (this.lifetime.inputDone) findLastEnds().catch(reject);
    });
  }

  private async write(batches: Batch<Message>[]): Promise<Commit> {
    const messages = batches.flatMap(({ items }) => items);
    // A role that reads from the start to recover must not move its committed position back.
    const position = batches.reduce((sofar, { progress }) => furthest(sofar, progress?.position ?? {}), this.position);
    if (messages.length > 0 || !reaches(this.position, position)) await this.claim.commit(messages, position);
    this.position = position;
    const freed = batches.reduce((sum, { progress }) => sum + (progress?.bytes ?? 0), 0);
    this.bytesInFlight.next(this.bytesInFlight.value - freed);
    this.uncommittedBatches.next(this.uncommittedBatches.value - batches.length);
    return { messages, position };
  }
}
