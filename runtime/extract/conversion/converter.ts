import { type ChildProcess, fork } from "node:child_process";
import pLimit from "p-limit";
import { OverLimit } from "../../../operators/scripts/limits.js";
import { InputError } from "../../../schemas/errors.js";
import { packageFile } from "../../package-files.js";
import { budgetFor } from "./budget.js";
import type { Budget, ConversionReply, ConversionRequest, Conversions } from "./protocol.js";

const MIB = 1 << 20;
/** A process that has grown past this is not used again, so that no file pays for the one before it. */
const REUSED_BELOW_MIB = 192;
const IDLE_MS = 5000;

const inTurn = pLimit(1);
let idle: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;

process.once("beforeExit", () => idle && end(idle.child));

function take(): ChildProcess {
  const spare = idle?.child;
  clearTimeout(idle?.timer);
  idle = undefined;
  if (spare?.connected) {
    spare.channel!.ref();
    spare.ref();
    return spare;
  }
  const program = packageFile("dist/runtime/extract/conversion/converter-child.js");
  return fork(program, { serialization: "advanced", execArgv: [], stdio: ["ignore", "ignore", "inherit", "ipc"] });
}

/** This process stays until the child has gone, so that none is left behind and its time counts as ours. */
function end(child: ChildProcess): void {
  child.ref();
  if (child.connected) child.disconnect();
}

/** Loading the libraries takes longer than most files do, so the process waits a little for the next. */
function release(child: ChildProcess, residentBytes: number): void {
  if (residentBytes > REUSED_BELOW_MIB * MIB) return end(child);
  child.channel?.unref();
  child.unref();
  idle = { child, timer: setTimeout(end, IDLE_MS, child).unref() };
}

function causeOfEnd(ending: NodeJS.Signals | number | null, { bytes, seconds }: Budget): Error {
  const remedy = "split it, or save it as text";
  if (ending === "SIGKILL") return new OverLimit("unpacking it", Math.round(bytes / MIB), "MiB of memory", remedy);
  if (ending === "SIGALRM") return new OverLimit("unpacking it", Math.round(seconds), "seconds", remedy);
  return new Error(`the process that converts files ended with ${ending}`);
}

function ask(child: ChildProcess, request: ConversionRequest): Promise<ConversionReply> {
  return new Promise<ConversionReply>((resolve, reject) => {
    child.once("message", resolve).on("error", reject);
    child.once("exit", (status, signal) => reject(causeOfEnd(signal ?? status, request.budget)));
    child.send(request);
  }).finally(() => child.removeAllListeners("exit").removeAllListeners("error"));
}

/** Unpacks a file in a process of its own, within a budget of memory and time. Throws an `InputError` past that. */
export function convert<Format extends keyof Conversions>(format: Format, bytes: Uint8Array) {
  return inTurn(async () => {
    const budget = await budgetFor(format, bytes);
    const child = take();
    const reply = await ask(child, { format, bytes, budget });
    release(child, reply.residentBytes);
    if ("result" in reply) return reply.result as Conversions[Format];
    throw "cause" in reply ? new InputError(reply.cause) : reply.error;
  });
}
