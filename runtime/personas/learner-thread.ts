import { Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Logger } from "pino";
import { Observable } from "rxjs";
import type { LearnerSettings } from "../../operators/personas/learner.js";
import type { LearnerLink } from "../../operators/personas/update-personas.js";
import type { Log } from "../../pipelines/log.js";
import { currentBytes } from "../../pipelines/snapshot.js";
import { InputError } from "../../schemas/errors.js";
import type { TopicName } from "../../schemas/topics.js";
import { packageFile } from "../package-files.js";
import type { WorkerCalls } from "./worker.js";

const OWN_TOPICS = ["models", "persona-assignments", "persona-characters", "persona-profiles", "status"] as const;

/** Still encoded: decoding is the thread's work. */
export type OwnRecords = Partial<Record<TopicName, Uint8Array[]>>;

async function readOwnRecords(log: Log): Promise<OwnRecords> {
  const own: OwnRecords = {};
  for (const topic of OWN_TOPICS) own[topic] = [...(await currentBytes(log, topic)).values()];
  return own;
}

/** A learner in a thread of its own, once it has read the role's topics. The thread ends on unsubscription. */
export function learnerThread(log: Log, settings: LearnerSettings, logger: Logger): Observable<LearnerLink> {
  return new Observable((subscriber) => {
    const thread = new Worker(packageFile("dist/runtime/personas/worker.js"));
    const fail = (error: unknown) => subscriber.error(error);
    thread.on("error", fail);
    const calls = createBirpc<WorkerCalls>(
      { warn: (message: string) => logger.warn(message) },
      { post: (data) => thread.postMessage(data), on: (listener) => thread.on("message", listener), timeout: -1 },
    );
    readOwnRecords(log)
      .then((own) => calls.begin(settings, own))
      .then((refusal) => (refusal ? fail(new InputError(refusal)) : subscriber.next(calls)), fail);
    return () => void thread.terminate();
  });
}
