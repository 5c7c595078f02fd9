import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { Learner, type LearnerSettings } from "../../operators/personas/stream/learner.js";
import { decodeModel } from "../../operators/personas/sampler/stored-model.js";
import type { Change } from "../../operators/personas/update-personas.js";
import { InputError } from "../../schemas/errors.js";
import { type Topic, topics } from "../../schemas/topics.js";
import { loadKernel, packageFile } from "../package-files.js";
import type { OwnRecords } from "./learner-thread.js";

let learner: Learner;

const calls = {
  /** Returns why it will not begin, if so: an `InputError` would lose its class on the way. */
  begin(settings: LearnerSettings, own: OwnRecords): string | undefined {
    const decode = <Value>({ name, codec }: Topic<Value>) => (own[name] ?? []).map((bytes) => codec.decode(bytes));
    try {
      const found = {
        chunks: decode(topics.models),
        assignments: decode(topics.assignments),
        characters: decode(topics.characters),
        profiles: decode(topics.profiles),
        statuses: decode(topics.status),
      };
      learner = new Learner(settings, found, {
        kernel: loadKernel("personas"),
        shippedStarter: decodeModel(readFileSync(packageFile("models/personas/starter.bin"))),
        now: Date.now,
        warn: (message) => void host.warn.asEvent(message),
      });
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  },
  learn: (changes: Change[], caughtUp: boolean) => learner.learn(changes, caughtUp),
  work: (finishing: boolean) => learner.work(finishing),
};

export type WorkerCalls = typeof calls;

parentPort!.on("messageerror", (error) => {
  throw error;
});

const host = createBirpc<{ warn(message: string): void }, WorkerCalls>(calls, {
  post: (data) => parentPort!.postMessage(data),
  on: (listener) => parentPort!.on("message", listener),
});
