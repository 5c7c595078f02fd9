import { Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { concatMap, dematerialize, interval, materialize, Observable } from "rxjs";
import type { LearnerSettings } from "../../operators/personas/stream/learner.js";
import type { LearnerLink } from "../../operators/personas/update-personas.js";
import type { Log } from "../../pipelines/log.js";
import { currentBytes } from "../../pipelines/snapshot.js";
import { InputError } from "../../schemas/errors.js";
import type { TopicName } from "../../schemas/topics.js";
import { packageFile } from "../package-files.js";
import type { WorkerCalls } from "./worker.js";

const OWN_TOPICS = ["models", "persona-assignments", "persona-characters", "persona-profiles", "status"] as const;

/** Each offers the learner spare time. */
export const personaTicks = interval(1000);

/** Still encoded: decoding is the thread's work. */
export type OwnRecords = Partial<Record<TopicName, Uint8Array[]>>;

export async function readOwnRecords(log: Log): Promise<OwnRecords> {
  const own: OwnRecords = {};
  for (const topic of OWN_TOPICS) own[topic] = [...(await currentBytes(log, topic)).values()];
  return own;
}

interface Beginning {
  settings: LearnerSettings;
  own(): Promise<OwnRecords>;
  warn(message: string): void;
}

function learnerThread({ settings, own, warn }: Beginning): Observable<LearnerLink> {
  return new Observable((subscriber) => {
    const thread = new Worker(packageFile("dist/runtime/personas/worker.js"));
    const fail = (error: unknown) => subscriber.error(error);
    thread.on("error", fail).on("messageerror", fail);
    const calls = createBirpc<WorkerCalls>(
      { warn },
      { post: (data) => thread.postMessage(data), on: (listener) => thread.on("message", listener), timeout: -1 },
    );
    own()
      .then((records) => calls.begin(settings, records))
      .then((refusal) => (refusal ? fail(new InputError(refusal)) : subscriber.next(calls)), fail);
    return () => void thread.terminate();
  });
}

/** Gives `work` a learner in a thread of its own, which ends when the work does. */
export function withLearner<Output>(
  beginning: Beginning,
  work: (learner: LearnerLink) => Observable<Output>,
): Observable<Output> {
  return learnerThread(beginning).pipe(
    concatMap((learner) => work(learner).pipe(materialize())),
    dematerialize(),
  );
}
