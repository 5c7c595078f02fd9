import type { Log } from "../../pipelines/log.js";
import { InputError } from "../../schemas/errors.js";
import { documentTopics } from "../../schemas/topics.js";
import { publish } from "../ingest/publish.js";
import type { Item } from "../ingest/items.js";
import { readPaths } from "../ingest/read-paths.js";
import { packageFile } from "../package-files.js";

async function holdsAnotherArchive(log: Log, sampleIds: string[]): Promise<boolean> {
  let documents = 0;
  for (const { name } of Object.values(documentTopics)) {
    if ((await log.lookUp(name, sampleIds)).size > 0) return false;
    documents += await log.count(name);
  }
  return documents > 0;
}

/** Gives how many documents the samples hold. */
export async function publishSamples(log: Log, folder: string): Promise<number> {
  const samples: Item[] = [];
  for await (const found of readPaths([packageFile("samples")])) samples.push(found);
  const ids = samples.flatMap((found) => (found.type === "document" ? [found.document.id] : []));
  if (await holdsAnotherArchive(log, ids)) {
    throw new InputError(
      `${folder} holds an archive, and the samples would be mixed into it. Choose another folder with --data.`,
    );
  }
  // The package may have moved since the last demo, and the samples' paths with it.
  for await (const { status, place, remark } of publish(log, samples, { replace: true })) {
    if (status === "refused") throw new InputError(`${place}: ${remark}`);
  }
  return ids.length;
}
