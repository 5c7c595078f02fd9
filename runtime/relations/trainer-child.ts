import { constants, getPriority, setPriority } from "node:os";
import { createBirpc } from "birpc";
import type { Trainer } from "../../operators/relations/training/trainer.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { LocalTrainer } from "./local-trainer.js";
import type { Failure, ParentCalls } from "./trainer-process.js";

// The backend's threads do not exist yet, and will inherit this.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
// The channel closes however the parent ends, even by SIGKILL. Ctrl-C is for the parent to act on.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("SIGINT", () => {});
if (!process.connected) process.exit();

/** An error's class does not survive being sent. */
const fail = (error: unknown) =>
  Promise.reject({ message: messageOf(error), isInput: error instanceof InputError } satisfies Failure);

const trainer = new LocalTrainer(
  JSON.parse(process.argv[2]!),
  (...progress) => void parent.onStep.asEvent(...progress),
);
const calls: Trainer = {
  prepare: () => trainer.prepare().catch(fail),
  fitKinds: (labelled, unlabelled) => trainer.fitKinds(labelled, unlabelled).catch(fail),
  train: (from, examples) => trainer.train(from, examples).catch(fail),
  embed: (checkpoint, examples) => trainer.embed(checkpoint, examples).catch(fail),
};
const parent = createBirpc<ParentCalls, Trainer>(calls, {
  post: (message) => process.send!(message, () => {}),
  on: (listener) => process.on("message", listener),
});
