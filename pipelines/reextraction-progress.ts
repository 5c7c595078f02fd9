import { EXTRACTOR_VERSION } from "../operators/extractor-version.js";
import { total } from "../operators/lists.js";
import type { Reextraction } from "../schemas/records.js";
import { topics } from "../schemas/topics.js";
import type { Log, Position } from "./log.js";
import { currentValues } from "./snapshot.js";

/** What this extractor has recorded. A partition that is not among them has yet to be begun. */
export const recordedProgress = async (log: Pick<Log, "read" | "ends">): Promise<Reextraction[]> =>
  (await currentValues(log, topics.reextractions)).filter(
    ({ extractorVersion }) => extractorVersion >= EXTRACTOR_VERSION,
  );

/** All that earlier versions committed is to be looked at. */
export function unbegun(partitions: string[], recorded: Reextraction[], committed: Position): Reextraction[] {
  return partitions
    .filter((partition) => !recorded.some((each) => each.partition === partition))
    .map((partition) => ({
      partition,
      extractorVersion: EXTRACTOR_VERSION,
      offset: 0,
      end: committed[partition] ?? 0,
    }));
}

/** In offsets, which have gaps, so there may be fewer documents. */
export async function countOutdated(log: Log): Promise<number> {
  const committed = await log.committed("extract");
  const recorded = await recordedProgress(log);
  return total(
    [...recorded, ...unbegun(Object.keys(committed), recorded, committed)],
    ({ offset, end }) => end - offset,
  );
}
