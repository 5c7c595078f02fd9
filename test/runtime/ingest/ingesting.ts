import { readScript } from "../../../operators/scripts/read-script.js";
import type { Log } from "../../../pipelines/log.js";
import { currentBytes } from "../../../pipelines/snapshot.js";
import type { ReadOptions } from "../../../runtime/ingest/options.js";
import { remarkOn } from "../../../runtime/ingest/outcomes.js";
import { publish, type PublishOptions } from "../../../runtime/ingest/publish.js";
import { readPaths } from "../../../runtime/ingest/read-paths.js";
import { temporaryFolder } from "../../support/folders.js";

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

export async function itemsIn(path: string, options?: ReadOptions) {
  const items: any[] = [];
  for await (const item of readPaths([path], options)) items.push(item);
  return items;
}

/** The items of a folder that holds these files. */
export const read = (files: Parameters<typeof temporaryFolder>[0], options?: ReadOptions) =>
  itemsIn(temporaryFolder(files), options);

export const outline = (items: any[]) =>
  items.map((item) => (item.document ? `${item.kind} ${item.document.id}` : `${item.type}: ${item.cause}`));

/** Each script's id with its turns. Anything else as its outline. */
export async function dialogueIn(files: Parameters<typeof temporaryFolder>[0], options?: ReadOptions) {
  const told: string[] = [];
  for (const item of await read(files, options)) {
    if (item.kind !== "script") told.push(...outline([item]));
    else {
      const { turns } = await readScript(item.document);
      told.push(`${item.document.id} = ${turns.map(({ speaker, text }) => `${speaker}: ${text}`).join(" ")}`);
    }
  }
  return told;
}
