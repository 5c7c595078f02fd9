import { map, type Observable } from "rxjs";
import { type Change, type LearnerLink, updatePersonas } from "../operators/personas/update-personas.js";
import type { Commit, Flow } from "./flow.js";
import { type Entry, partitionName, type Position } from "./log.js";

export interface PersonaPorts {
  flow: Flow;
  /** What the role had committed when it started. */
  committed: Position;
  learner: LearnerLink;
  ticks: Observable<unknown>;
}

/** Every start is a recovery, so it reads its input from the beginning. */
export function personaPipeline({ flow, committed, learner, ticks }: PersonaPorts): Observable<Commit> {
  const toChange = ({ topic, partition, offset, key, value, timestamp }: Entry): Change => {
    return { topic, key, value, timestamp, replayed: offset < (committed[partitionName(topic, partition)] ?? 0) };
  };
  return flow.read({}).pipe(
    map(({ items, progress }) => ({ items: items.map(toChange), progress })),
    updatePersonas(learner, ticks, flow.lifetime.stopping),
    flow.commit(),
  );
}
