import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { extractDocument } from "../../operators/extract-document.js";
import { KindModel } from "../../operators/relations/kinds/kind-model.js";
import { decodeWeights } from "../../operators/relations/kinds/weights.js";
import type { ReadOptions } from "../../runtime/ingest/options.js";
import { readPaths } from "../../runtime/ingest/read-paths.js";
import { loadParser } from "../../runtime/parser-weights.js";
import { shippedModel } from "../../runtime/relations/shipped-model.js";
import type { Extraction } from "../../schemas/records.js";
import { corpora } from "../row.js";
import { inScratchFolder } from "../scratch.js";

export const SOURCES = ["screenplays", "summaries", "shows"] as const;

export type Source = (typeof SOURCES)[number];

export const crowdFile = join(corpora, "crowd/pairs.tsv");

/** The rows of a file of tab-separated values, without its heading. */
export const rowsIn = (file: string): string[][] =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));

/** The shipped weights have seen the series, so `DRAMATIS_RELATION_WEIGHTS` can name some that were fitted without them. */
export function modelToMeasure(): KindModel {
  const file = process.env.DRAMATIS_RELATION_WEIGHTS;
  return file ? new KindModel(decodeWeights(readFileSync(file))) : shippedModel();
}

async function extract(path: string, options: ReadOptions, isWanted = (_id: string) => true): Promise<Extraction[]> {
  const parser = loadParser();
  const extractions: Extraction[] = [];
  for await (const found of readPaths([path], options)) {
    if (found.type === "document" && isWanted(found.document.id))
      extractions.push(await extractDocument(found.document, found.kind, parser));
  }
  return extractions;
}

const EXTRACTORS: Record<Source, () => Promise<Extraction[]>> = {
  screenplays: () =>
    inScratchFolder((folder) => {
      execFileSync("tar", ["-xJf", join(corpora, "crowd/screenplays.tar.xz"), "-C", folder, "--strip-components=1"]);
      return extract(folder, { kind: "script" });
    }),
  summaries() {
    const labelled = new Set(rowsIn(crowdFile).map(([, scope]) => scope));
    return extract(join(corpora, "cmu"), {}, (id) => labelled.has(id));
  },
  shows: () => extract(join(corpora, "crowd/shows"), {}),
};

const extracted: Partial<Record<Source, Promise<Extraction[]>>> = {};

/** The works that the crowd labelled, and the other six series. */
export const extractionsOf = (source: Source): Promise<Extraction[]> => (extracted[source] ??= EXTRACTORS[source]());
