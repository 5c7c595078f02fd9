import { pMapIterable } from "p-map";
import type { Job } from "../../operators/extract.js";
import { asBuffer } from "../../schemas/codec.js";
import type { Extraction } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import type { ReadOptions } from "../ingest/options.js";
import { readPaths } from "../ingest/read-paths.js";
import type { Settings } from "../settings/schema.js";
import { ExtractorPool, TASK_BYTES } from "./pool.js";

const GROUPS_AHEAD_PER_THREAD = 3;

/** Where a document came from, and the share of all the input that had been read by then. */
interface Whereabouts {
  place: string;
  share: number;
}

type Failure = Whereabouts & { cause: string };
type Group = Array<Whereabouts & { job: Job }>;
/** `line` is the extraction as a line of JSON, which is parsed only if `extraction` is read. */
export type Extracted = Failure | (Whereabouts & { line: Buffer; readonly extraction: Extraction });

/** Documents in groups of about one task, and the refusals of what could not be read. */
async function* groupsIn(paths: string[], options: ReadOptions): AsyncIterable<Group | Failure> {
  let group: Group = [];
  let bytes = 0;
  let share = 0;
  for await (const item of readPaths(paths, options, (done, total = Infinity) => (share = done / total))) {
    if (item.type === "refused") yield { place: item.place, share, cause: item.cause };
    if (item.type !== "document") continue;
    const job = { kind: item.kind, id: item.document.id, bytes: topics.scripts.codec.encode(item.document) };
    if (bytes + job.bytes.length > TASK_BYTES) {
      yield group;
      [group, bytes] = [[], 0];
    }
    group.push({ place: item.place, share, job });
    bytes += job.bytes.length;
  }
  yield group;
}

async function extractGroup(pool: ExtractorPool, group: Group): Promise<Extracted[]> {
  const outcomes = await pool.extract(group.map(({ job }) => job));
  return outcomes.map((outcome, i) => {
    const { place, share } = group[i]!;
    if ("cause" in outcome) return { place, share, cause: outcome.cause };
    const line = asBuffer(outcome.extraction);
    return {
      place,
      share,
      line,
      get extraction() {
        return JSON.parse(line.toString());
      },
    };
  });
}

/** Extracts files with no log, in order, reading only a little ahead of whoever takes the results. */
export async function* extractPaths(
  paths: string[],
  options: ReadOptions,
  settings: Settings,
): AsyncIterable<Extracted> {
  const pool = new ExtractorPool(settings, { handler: "extractAsJsonLines" });
  const concurrency = settings.workers * GROUPS_AHEAD_PER_THREAD;
  const extract = (next: Group | Failure) => (Array.isArray(next) ? extractGroup(pool, next) : [next]);
  try {
    for await (const results of pMapIterable(groupsIn(paths, options), extract, { concurrency })) yield* results;
  } finally {
    await pool.close();
  }
}
