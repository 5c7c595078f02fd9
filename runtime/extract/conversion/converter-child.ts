// The process in which compressed formats are unpacked. The libraries do that synchronously and outside the heap, where
// no limit of a thread reaches, so a second thread watches the whole process and ends it.
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { InputError } from "../../../schemas/errors.js";
import type { Budget, ConversionReply, ConversionRequest } from "./protocol.js";

const POLL_MS = 5;

const converters = {
  pdf: async (bytes: Uint8Array) => (await import("../../../operators/scripts/pdf/pdf.js")).pdfText(bytes),
  docx: async (bytes: Uint8Array) => (await import("../../../operators/scripts/office/word.js")).wordText(bytes),
  xlsx: async (bytes: Uint8Array) => (await import("../../../operators/scripts/office/excel.js")).sheetsOf(bytes),
};

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function enforceBudgets(): void {
  let poll: NodeJS.Timeout | undefined;
  parentPort!.on("message", (budget: Budget | null) => {
    clearInterval(poll);
    if (!budget) return;
    const deadline = cpuSeconds() + budget.seconds;
    poll = setInterval(() => {
      if (process.memoryUsage.rss() > budget.bytes) process.kill(process.pid, "SIGKILL");
      if (cpuSeconds() > deadline) process.kill(process.pid, "SIGALRM");
    }, POLL_MS);
  });
}

function serve(): void {
  const watchdog = new Worker(new URL(import.meta.url));
  const watching = new Promise((resolve) => watchdog.once("online", resolve));
  // A terminal or a supervisor signals the whole group, and the parent decides when to stop.
  process.on("SIGINT", () => {}).on("SIGTERM", () => {});
  process.on("disconnect", () => process.exit());
  process.on("message", async ({ format, bytes, budget }: ConversionRequest) => {
    watchdog.postMessage(budget);
    await watching;
    const outcome = await converters[format](bytes).then(
      (result) => ({ result }),
      (error: unknown) => (error instanceof InputError ? { cause: error.message } : { error }),
    );
    watchdog.postMessage(null);
    process.send!({ ...outcome, residentBytes: process.memoryUsage.rss() } satisfies ConversionReply);
  });
}

if (isMainThread) serve();
else enforceBudgets();
