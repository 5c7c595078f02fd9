import pLimit, { type LimitFunction } from "p-limit";
import { Piscina } from "piscina";
import type { Extractor, Job, Outcome } from "../../operators/extract.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import type { Document, Extraction, Kind } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { packageFile } from "../package-files.js";
import type { Settings } from "../settings/schema.js";

/** Enough work to hide the cost of handing it to a thread, and little enough to keep every thread busy. */
export const TASK_BYTES = 64 << 10;
const TRIES_ALONE = 2;
const THREAD_HEAP_MB = 1024;

/** The worker's exports: extractions come as Avro for the log, or as lines of JSON for printing. */
type Handler = "default" | "extractAsJsonLines";

function intoTasks(jobs: readonly Job[]): Job[][] {
  const tasks: Job[][] = [];
  let bytes = Infinity;
  for (const job of jobs) {
    if (bytes + job.bytes.length > TASK_BYTES) {
      tasks.push([]);
      bytes = 0;
    }
    tasks.at(-1)!.push(job);
    bytes += job.bytes.length;
  }
  return tasks;
}

/** Extracts in worker threads, which start on first use. A document that crashes or hangs one harms no other. */
export class ExtractorPool implements Extractor {
  private readonly threads: Piscina<Job[], Outcome[]>;
  /** Tasks wait here and not in the pool, so that a task's time limit starts when it does. */
  private readonly whenFree: LimitFunction;
  private readonly seconds: number;
  private ended?: Error;

  constructor(
    { workers, documentSeconds }: Pick<Settings, "workers" | "documentSeconds">,
    { filename = packageFile("dist/runtime/extract/worker.js"), handler = "default" as Handler } = {},
  ) {
    this.seconds = documentSeconds;
    this.whenFree = pLimit(workers);
    this.threads = new Piscina({
      filename,
      name: handler,
      minThreads: 0,
      maxThreads: workers,
      idleTimeout: Infinity,
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
    });
    // A thread failed with no task in hand, as when it cannot load the parser.
    this.threads.on("error", (error: Error) => void this.close(error));
  }

  async extract(jobs: readonly Job[]): Promise<Outcome[]> {
    return (await Promise.all(intoTasks(jobs).map((task) => this.isolate(task)))).flat();
  }

  /** Throws an `InputError` with the cause when the document cannot be read. */
  async extractOne(document: Document, kind: Kind): Promise<Extraction> {
    const [outcome] = await this.extract([{ kind, id: document.id, bytes: topics.scripts.codec.encode(document) }]);
    if ("cause" in outcome!) throw new InputError(outcome.cause);
    return topics.extractions.codec.decode(outcome!.extraction);
  }

  async close(cause = new Error("extraction was stopped")): Promise<void> {
    this.ended ??= cause;
    await this.threads.destroy();
  }

  /** When a task fails, each of its documents is tried alone, and only one that keeps failing is blamed. */
  private async isolate(task: Job[], triesLeft = TRIES_ALONE): Promise<Outcome[]> {
    try {
      return await this.run(task);
    } catch (error) {
      // If a thread cannot even do nothing, the fault is ours and no document's.
      await this.run([]);
      if (task.length > 1) return (await Promise.all(task.map((job) => this.isolate([job])))).flat();
      if (triesLeft > 1) return this.isolate(task, triesLeft - 1);
      const timedOut = error instanceof Error && error.name === "AbortError";
      const failure = timedOut
        ? `took over ${this.seconds} s (see --document-seconds)`
        : `crashed: ${messageOf(error)}`;
      return [{ cause: `in ${TRIES_ALONE} tries, extracting it ${failure}` }];
    }
  }

  private run(task: Job[]): Promise<Outcome[]> {
    return this.whenFree(() => {
      if (this.ended) throw this.ended;
      // A view is copied to the thread with all of the buffer behind it.
      const jobs = task.map((job) => ({ ...job, bytes: new Uint8Array(job.bytes) }));
      return this.threads.run(jobs, { signal: task.length > 0 ? AbortSignal.timeout(this.seconds * 1000) : null });
    });
  }
}
