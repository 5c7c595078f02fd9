import { type ChildProcess, fork } from "node:child_process";
import pLimit from "p-limit";
import { OverLimit } from "../../../operators/scripts/limits.js";
import { InputError } from "../../../schemas/errors.js";
import { packageFile } from "../../package-files.js";
import type { Budget, ConversionReply, ConversionRequest, Conversions } from "./protocol.js";

const MIB = 1 << 20;
const LEAST_MIB = 256;
/** A process that has grown past this is not used again, so that no file pays for the one before it. */
const REUSED_BELOW_MIB = 192;
const IDLE_MS = 5000;

/** A feature film's PDF takes about 150 MiB and a second. A large workbook takes up to 60 times its size. */
const budgetFor = (bytes: number): Budget => ({
  bytes: Math.min(2048 * MIB, LEAST_MIB * MIB + 80 * bytes),
  seconds: Math.min(120, 20 + (20 * bytes) / MIB),
});

const inTurn = pLimit(1);
let idle: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;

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

/** Loading the libraries takes longer than most files do, so the process waits a little for the next. */
function release(child: ChildProcess, residentBytes: number): void {
  child.channel?.unref();
  child.unref();
  const end = () => child.connected && child.disconnect();
  if (residentBytes > REUSED_BELOW_MIB * MIB) end();
  else idle = { child, timer: setTimeout(end, IDLE_MS).unref() };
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
    const child = take();
    const reply = await ask(child, { format, bytes, budget: budgetFor(bytes.length) });
    release(child, reply.residentBytes);
    if ("result" in reply) return reply.result as Conversions[Format];
    throw "cause" in reply ? new InputError(reply.cause) : reply.error;
  });
}
