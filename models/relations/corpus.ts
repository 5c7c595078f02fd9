import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { resolveAll } from "../../operators/archive/resolve-all.js";
import type { ResolvedDocument } from "../../operators/archive/resolved-scope.js";
import { groupBy } from "../../operators/lists.js";
import type { FeatureReader } from "../../operators/relations/evidence/couple-tally.js";
import type { Couple } from "../../operators/relations/evidence/couple.js";
import { Couples } from "../../operators/relations/evidence/couples.js";
import { memoryStore } from "../../operators/stream/state-store.js";
import type { Extraction } from "../../schemas/records.js";

/** A series, or one script or summary by itself. */
export interface CountedWork {
  /** The series, or else the document's id. */
  name: string;
  documents: ResolvedDocument[];
  couples: Couple[];
  store: Couples;
}

export async function* extractionsIn(file: string): AsyncIterable<Extraction> {
  for await (const line of createInterface({ input: createReadStream(file) })) yield JSON.parse(line) as Extraction;
}

function counted(name: string, extractions: Extraction[], reader: FeatureReader): CountedWork {
  const scope = resolveAll(extractions)[0]!;
  const store = new Couples(memoryStore(), reader);
  const couples = store.update(scope).changed.flatMap((key) => store.get(key) ?? []);
  return { name, documents: scope.documents, couples, store };
}

/** Counts the couples of each work as the stream would. `admit` sees every extraction, and may pass one over. */
export async function* worksIn(
  file: string,
  reader: FeatureReader,
  admit: (extraction: Extraction) => boolean = () => true,
): AsyncIterable<CountedWork> {
  const episodes: Extraction[] = [];
  for await (const extraction of extractionsIn(file)) {
    if (!admit(extraction)) continue;
    if (extraction.series === null) yield counted(extraction.document, [extraction], reader);
    else episodes.push(extraction);
  }
  for (const [series, own] of groupBy(episodes, (episode) => episode.series!)) yield counted(series, own, reader);
}
