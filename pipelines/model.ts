import type { Observable, OperatorFunction } from "rxjs";
import type { Change } from "../operators/archive/stages.js";
import type { Batch } from "../operators/stream/batch.js";
import type { Message } from "../schemas/topics.js";
import type { Commit, Flow } from "./flow.js";

export type ModelOperator = OperatorFunction<Batch<Change>, Batch<Message>>;

/** The pipeline of `personas` and of `relations`. Every start is a recovery, so it reads its input from the beginning. */
export const modelPipeline = (flow: Flow, updateModel: ModelOperator): Observable<Commit> =>
  flow.read({}).pipe(updateModel, flow.commit());
