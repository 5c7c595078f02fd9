import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { firstValueFrom, merge, Subject, timer } from "rxjs";
import type { Log, Position } from "../../pipelines/log.js";
import { furthest, reaches } from "../../pipelines/position.js";
import { EVENT_TOPICS } from "../../schemas/api.js";
import { aborted } from "../engine/aborted.js";
import { Frames, idOf, type Selection, within } from "./event-frames.js";

const RECENT_BYTES = 16 << 20;
const RECENT_FETCHES = 256;
const HEARTBEAT_MS = 15_000;
/** Readers that are behind share this much of the event loop, so that ingestion keeps the rest. */
const CATCH_UP_SHARE = 0.2;

/**
 * Follows the output topics once for all readers, and keeps the last few megabytes. A reader is sent more only when it
 * has taken what it was sent, and one that falls behind reads the log by itself until it is back. Nothing queues up.
 */
export class EventFeed {
  private readonly recent: Frames[] = [];
  private readonly moved = new Subject<void>();
  private readonly stop = new AbortController();
  private readonly oneAtATime = pLimit(1);

  /** `oldest` is the position just before what is kept. */
  constructor(
    private readonly log: Log,
    private oldest: Position,
    private readonly recentBytes = RECENT_BYTES,
  ) {
    this.follow().catch((error: unknown) => this.moved.error(error));
  }

  async *read(from: Position, selection: Selection, signal: AbortSignal): AsyncGenerator<Buffer> {
    let position = within(from, selection);
    let heardAt = 0;
    const isKept = () => reaches(position, within(this.oldest, selection));
    while (!signal.aborted) {
      // Also gives a reader that has had no event yet an id to resume from.
      if (Date.now() - heardAt >= HEARTBEAT_MS) {
        yield Buffer.from(`id: ${idOf(position)}\nevent: position\ndata: {}\n\n`);
        heardAt = Date.now();
      }
      if (!isKept()) {
        for await (const step of this.catchUp(position, selection, signal)) {
          position = step.position;
          yield step.frames;
          if (isKept() || signal.aborted) break;
        }
        continue;
      }
      const step = this.recent
        .find((each) => !reaches(position, within(each.position, selection)))
        ?.after(position, selection);
      position = step?.position ?? position;
      if (step) yield step.frames;
      else await firstValueFrom(merge(this.moved, timer(HEARTBEAT_MS), aborted(signal)));
    }
  }

  close(): void {
    this.stop.abort();
  }

  private async follow(): Promise<void> {
    let bytes = 0;
    for await (const fetch of this.log.read(EVENT_TOPICS, this.oldest, this.stop.signal)) {
      const frames = new Frames(fetch);
      this.recent.push(frames);
      bytes += frames.bytes;
      while (this.recent.length > 1 && (bytes > this.recentBytes || this.recent.length > RECENT_FETCHES)) {
        const dropped = this.recent.shift()!;
        bytes -= dropped.bytes;
        this.oldest = furthest(this.oldest, dropped.position);
      }
      this.moved.next();
    }
  }

  private async *catchUp(from: Position, selection: Selection, signal: AbortSignal) {
    let position = from;
    for await (const fetch of this.log.read(selection.topics, from, signal)) {
      const step = await this.oneAtATime(async () => {
        if (signal.aborted) return null;
        const began = performance.now();
        const rendered = new Frames(fetch).after(position, selection);
        await sleep((performance.now() - began) * (1 / CATCH_UP_SHARE - 1));
        return rendered;
      });
      if (!step) return;
      position = step.position;
      yield step;
    }
  }
}
