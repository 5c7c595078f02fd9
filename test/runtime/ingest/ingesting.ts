import type { Log } from "../../../pipelines/log.js";
import { currentBytes } from "../../../pipelines/snapshot.js";
import type { ReadOptions } from "../../../runtime/ingest/options.js";
import { remarkOn } from "../../../runtime/ingest/outcomes.js";
import { publish, type PublishOptions } from "../../../runtime/ingest/publish.js";
import { readPaths } from "../../../runtime/ingest/read-paths.js";

/** What the user is told of each item, or else its status. */
export async function ingest(log: Log, paths: string | string[], options: ReadOptions & PublishOptions = {}) {
  const told: string[] = [];
  for await (const outcome of publish(log, readPaths([paths].flat(), options), options))
    told.push(remarkOn(outcome) ?? outcome.status);
  return told;
}

/** The ids of the scripts, then of the summaries. */
export async function idsIn(log: Log): Promise<string[]> {
  const topics = await Promise.all([currentBytes(log, "scripts"), currentBytes(log, "summaries")]);
  return topics.flatMap((records) => [...records.keys()].sort());
}
