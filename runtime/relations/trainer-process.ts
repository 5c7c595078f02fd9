import { type ChildProcess, fork } from "node:child_process";
import { type BirpcReturn, createBirpc } from "birpc";
import type { Trainer } from "../../operators/relations/training/trainer.js";
import { InputError } from "../../schemas/errors.js";
import { packageFile } from "../package-files.js";
import type { StepListener } from "./local-trainer.js";
import type { TrainerSetup } from "./trainer-setup.js";

const LAST_WORDS = 500;

export type ParentCalls = { onStep: StepListener };

export interface Failure {
  message: string;
  isInput?: boolean;
}

const rethrow = ({ message, isInput }: Failure) =>
  Promise.reject(isInput ? new InputError(message) : new Error(message));

/** A trainer in a child process of low priority, which starts when it is first needed, and again after a crash. */
export class TrainerProcess implements Trainer {
  private running?: { child: ChildProcess; calls: BirpcReturn<Trainer, ParentCalls> };
  private closed = false;

  constructor(
    private readonly setup: TrainerSetup,
    private readonly onStep: StepListener = () => {},
  ) {}

  prepare() {
    return this.connect().prepare().catch(rethrow);
  }

  fitKinds(...given: Parameters<Trainer["fitKinds"]>) {
    return this.connect()
      .fitKinds(...given)
      .catch(rethrow);
  }

  train(...given: Parameters<Trainer["train"]>) {
    return this.connect()
      .train(...given)
      .catch(rethrow);
  }

  embed(...given: Parameters<Trainer["embed"]>) {
    return this.connect()
      .embed(...given)
      .catch(rethrow);
  }

  close(): void {
    this.closed = true;
    this.running?.child.kill("SIGKILL");
  }

  private connect() {
    if (this.closed) throw new Error("the trainer has been closed");
    return (this.running ??= this.start()).calls;
  }

  private start() {
    const child = fork(packageFile("dist/runtime/relations/trainer-child.js"), [JSON.stringify(this.setup)], {
      serialization: "advanced",
      execArgv: [],
      // Native libraries print freely. What they say matters only if the process then dies.
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    let said = "";
    child.stderr!.setEncoding("utf8").on("data", (text: string) => (said = (said + text).slice(-LAST_WORDS)));
    const calls = createBirpc<Trainer, ParentCalls>(
      { onStep: this.onStep },
      {
        post: (message) => child.send(message, () => {}),
        on: (listener) => child.on("message", listener),
        timeout: -1,
      },
    );
    const end = (cause: string) => {
      if (this.running?.child === child) this.running = undefined;
      calls.$close(new Error(`the training process ${cause}. ${said}`.trim()));
    };
    child.on("error", (error) => end(`failed: ${error.message}`));
    child.on("close", (status, signal) => end(signal ? `was ended by ${signal}` : `exited with status ${status}`));
    return { child, calls };
  }
}
