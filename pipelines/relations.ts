import { map, type Observable } from "rxjs";
import type { RelationPorts } from "../operators/relations/stream/agenda.js";
import type { Change } from "../operators/relations/stream/archive.js";
import { type RelationSignals, type TimedChange, updateRelations } from "../operators/relations/update-relations.js";
import { decodeCast } from "../schemas/document.js";
import { InputError } from "../schemas/errors.js";
import { partsOf } from "../schemas/keys.js";
import { topics } from "../schemas/topics.js";
import type { Commit, Flow } from "./flow.js";
import { type Entry, partitionName, type Position } from "./log.js";

export interface RelationPipelinePorts extends RelationPorts, RelationSignals {
  flow: Flow;
  /** What the role had committed when it started. */
  committed: Position;
}

/** Summaries have no dialogue, and are passed over undecoded. So is a cast that cannot be read. */
function changesIn({ topic, key, value }: Entry): Change[] {
  if (key === null || topic === "corrections") return [];
  if (topic === "extractions") {
    return partsOf(key)[0] === "script" ? [{ key, script: value && topics.extractions.codec.decode(value) }] : [];
  }
  try {
    return [{ series: key, cast: value && decodeCast(value) }];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Every start is a recovery, so it reads its input from the beginning. */
export function relationPipeline({ flow, committed, ...ports }: RelationPipelinePorts): Observable<Commit> {
  const isNews = ({ topic, partition, offset }: Entry) => offset >= (committed[partitionName(topic, partition)] ?? 0);
  const toChanges = (entry: Entry): TimedChange[] =>
    changesIn(entry).map((change) => ({ ...change, sentAt: isNews(entry) ? entry.timestamp : null }));
  return flow.read({}).pipe(
    map(({ items, progress }) => ({ items: items.flatMap(toChanges), progress })),
    updateRelations(ports),
    flow.commit(),
  );
}
