import { concatMap, defer, filter, map, type Observable } from "rxjs";
import type { Batch, Delivered } from "../operators/stream/batch.js";
import { bytesOf, gather, type Pace } from "../operators/stream/gather.js";
import { measurements } from "../operators/metrics/measurements.js";
import { type Row, rowOf } from "../schemas/tables/rows.js";
import type { Message } from "../schemas/topics.js";
import type { Commit, Delivery, Flow } from "./flow.js";
import type { Position } from "./log.js";

/** The tables keep their own position, so that new or restored ones are filled whatever the log remembers. */
export interface Tables {
  readonly position: Position;
  insert(rows: Row[]): Promise<void>;
  savePosition(position: Position, caughtUp: boolean): Promise<void>;
}

export interface SinkPorts {
  flow: Flow;
  tables: Tables;
  now(): number;
  pace?: Pace;
}

/** More than a few episodes at once. */
const BACKFILL_BYTES = 2 << 20;

/**
 * A reader of the page wants to see an episode within two seconds. But each insert costs as much as a thousand rows,
 * and small parts are merged again and again, so a backfill goes in fewer and larger ones.
 */
export const SINK_PACE: Pace = { pauseMs: (bytes) => (bytes < BACKFILL_BYTES ? 750 : 3000), enoughBytes: 12 << 20 };

type Arrival = Row & Partial<Delivered>;

const arrivalOf = (entry: Delivery): Arrival =>
  entry.topic === "extractions" ? { ...rowOf(entry), waitingSince: entry.waitingSince } : rowOf(entry);

/** A batch with no document is not measured, or the sink would feed on its own metrics for ever. */
function measure(arrivals: Arrival[], now: number): Message[] {
  const ingested = arrivals.flatMap(({ waitingSince }) => waitingSince ?? []);
  if (ingested.length === 0) return [];
  const earliest = ingested.reduce((first, time) => Math.min(first, time));
  return measurements("sink", now, { documents: ingested.length, latencyMs: now - earliest });
}

/** Inserts, commits, then saves the tables' position. A crash between any two repeats inserts that change nothing. */
export function sinkPipeline({ flow, tables, now, pace = SINK_PACE }: SinkPorts): Observable<Commit> {
  function store(group: Batch<Arrival>[]): Observable<Commit> {
    const arrivals = group.flatMap(({ items }) => items);
    const bytes = bytesOf(group);
    const { position, caughtUp } = group.at(-1)!.progress!;
    return defer(() => tables.insert(arrivals)).pipe(
      map(() => ({ items: measure(arrivals, now()), progress: { position, bytes, caughtUp } })),
      flow.commit(),
      concatMap((commit) => tables.savePosition(position, caughtUp).then(() => commit)),
    );
  }

  return flow.read(tables.position).pipe(
    // The opening batch holds nothing and frees nothing, and would make the first real one wait.
    filter((_, index) => index > 0),
    map(({ items, progress }) => ({ items: items.map(arrivalOf), progress })),
    gather(pace, store),
  );
}
