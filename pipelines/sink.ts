import { concatMap, defer, filter, map, type Observable } from "rxjs";
import type { Batch } from "../operators/stream/batch.js";
import { gather, type Pace } from "../operators/stream/gather.js";
import { measurements } from "../operators/metrics/measurements.js";
import { type Row, rowOf } from "../schemas/table-rows.js";
import type { Message } from "../schemas/topics.js";
import type { Commit, Flow } from "./flow.js";
import { type Entry, partitionName, type Position } from "./log.js";

/** The tables keep their own position, so that new or restored ones are filled whatever the log remembers. */
export interface Tables {
  readonly position: Position;
  insert(rows: Row[]): Promise<void>;
  savePosition(position: Position, caughtUp: boolean): Promise<void>;
}

export interface SinkPorts {
  flow: Flow;
  tables: Tables;
  /** What lies before this is a replay, and is not measured again. */
  committed: Position;
  now(): number;
  pace?: Pace;
}

/** ClickHouse wants few large inserts, and a reader of the page wants to see an episode within two seconds. */
export const SINK_PACE: Pace = { pauseMs: 750, enoughBytes: 4 << 20 };

type Arrival = Row & { ingestedAt?: number };

function arrivalOf(entry: Entry, committed: Position): Arrival {
  const isNew = entry.offset >= (committed[partitionName(entry.topic, entry.partition)] ?? 0);
  return entry.topic === "extractions" && isNew ? { ...rowOf(entry), ingestedAt: entry.timestamp } : rowOf(entry);
}

/** A batch with no document is not measured, or the sink would feed on its own metrics for ever. */
function measure(arrivals: Arrival[], now: number): Message[] {
  const ingested = arrivals.flatMap(({ ingestedAt }) => ingestedAt ?? []);
  if (ingested.length === 0) return [];
  const earliest = ingested.reduce((first, time) => Math.min(first, time));
  return measurements("sink", now, { documents: ingested.length, latencyMs: now - earliest });
}

/** Inserts, commits, then saves the tables' position. A crash between any two repeats inserts that change nothing. */
export function sinkPipeline({ flow, tables, committed, now, pace = SINK_PACE }: SinkPorts): Observable<Commit> {
  function store(group: Batch<Arrival>[]): Observable<Commit> {
    const arrivals = group.flatMap(({ items }) => items);
    const bytes = group.reduce((sum, { progress }) => sum + (progress?.bytes ?? 0), 0);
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
    map(({ items, progress }) => ({ items: items.map((entry) => arrivalOf(entry, committed)), progress })),
    gather(pace, store),
  );
}
