import { concat, defer, EMPTY, type Observable, type OperatorFunction, tap } from "rxjs";
import type { Change } from "../operators/archive/stages.js";
import type { Batch } from "../operators/stream/batch.js";
import type { Message, TopicName } from "../schemas/topics.js";
import type { Commit, Flow } from "./flow.js";
import type { Log, Position } from "./log.js";
import { furthest, lagBehind, within } from "./position.js";
import { readUntil } from "./snapshot.js";

export type ModelOperator = OperatorFunction<Batch<Change>, Batch<Message>>;

export interface ModelPorts {
  log: Pick<Log, "read">;
  flow: Flow;
  /** The role's own topics that its store mirrors. */
  largeTopics: readonly TopicName[];
  /** Where the store left off, and where the log ended at the start, in those topics and in the input. */
  from: Position;
  ends: Position;
  /** Told how far from those ends the reading is. */
  onRead(left: number): void;
  updateModel: ModelOperator;
}

/** The pipeline of `personas` and of `relations`: what they published after their last checkpoint, then the input. */
export function modelPipeline({
  log,
  flow,
  largeTopics,
  from,
  ends,
  onRead,
  updateModel,
}: ModelPorts): Observable<Commit> {
  const isOwn = (topic: string) => largeTopics.some((own) => own === topic);
  const ownTail = readUntil(
    (at, signal) => log.read(largeTopics, at, signal),
    within(from, isOwn),
    within(ends, isOwn),
  );
  // Stopped in the middle of its own tail, it must not take itself for caught up.
  const input = defer(() =>
    flow.lifetime.stopping.aborted ? EMPTY : flow.read(within(from, (topic) => !isOwn(topic))),
  );
  let read = from;
  return concat(flow.replay(ownTail), input).pipe(
    tap(({ progress }) => onRead(lagBehind(ends, (read = furthest(read, progress!.position))))),
    updateModel,
    flow.commit(),
  );
}
