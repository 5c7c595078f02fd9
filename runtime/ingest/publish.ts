import type { Log } from "../../pipelines/log.js";
import { recordEarlierOrigins } from "./identity/origins.js";
import type { Item } from "./items.js";
import type { IngestOutcome } from "./outcomes.js";
import { Publication, type PublishOptions, sizeOf } from "./publication.js";

export type { IngestOutcome, PublishOptions };

const BATCH_BYTES = 4 << 20;

/** Appends what is new or changed, a few megabytes at a time, and tells what became of each once that is durable. */
export async function* publish(
  log: Log,
  items: AsyncIterable<Item> | Iterable<Item>,
  options: PublishOptions = {},
): AsyncGenerator<IngestOutcome> {
  await recordEarlierOrigins(log);
  const publication = new Publication(log, options);
  let batch: Item[] = [];
  let bytes = 0;
  for await (const item of items) {
    batch.push(item);
    bytes += sizeOf(item);
    if (bytes < BATCH_BYTES) continue;
    yield* await publication.add(batch);
    [batch, bytes] = [[], 0];
  }
  yield* await publication.finish(batch);
}
