import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";

const DRAIN_MS = 180_000;

/** A Node process that can be killed, frozen and started again. One that ends unasked is a failure of the run. */
export class Service {
  output = "";
  private child?: ChildProcess;
  private exited: Promise<unknown[]> = Promise.resolve([]);

  constructor(
    readonly name: string,
    private readonly args: string[],
    private readonly onCrash: (error: Error) => void,
  ) {}

  /** Whether it last said that it claimed a share, rather than that it stands by. */
  get isActive(): boolean {
    return this.output.lastIndexOf("claiming a share") > this.output.lastIndexOf("standing by");
  }

  start(): void {
    const child = (this.child = spawn(process.execPath, this.args));
    this.output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.output += text));
    this.exited = once(child, "exit");
    child.once("exit", (status, signal) => {
      if (this.child === child)
        this.onCrash(new Error(`${this.name} ended with ${status ?? signal}:\n${this.output.slice(-4000)}`));
    });
  }

  signal(signal: "SIGSTOP" | "SIGCONT"): void {
    this.child?.kill(signal);
  }

  async end(signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    const { child } = this;
    this.child = undefined;
    child?.kill(signal);
    const tooLate = setTimeout(() => child?.kill("SIGKILL"), DRAIN_MS);
    const [status] = await this.exited;
    clearTimeout(tooLate);
    if (signal === "SIGTERM" && status !== 0)
      throw new Error(`${this.name} did not drain cleanly:\n${this.output.slice(-4000)}`);
  }
}
