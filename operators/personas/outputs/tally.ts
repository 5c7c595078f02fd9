import { chunksOf, sharedLength, total } from "../../lists.js";
import type { Entry } from "../story/stories.js";
import { leadingQuotations, type Quotation, quotationsOf } from "./traits.js";

const ENTRIES_PER_CHUNK = 64;

/** What a character's record takes from all of their entries. */
export interface Tally {
  tuples: number;
  words: number;
  works: number;
  /** The types of those that its documents follow. */
  corrections: string[];
  quotations: Quotation[];
}

/** By a chunk's first entry. */
const tallied = new WeakMap<Entry, { chunk: Entry[]; tally: Tally }>();

function tallyOfChunk(chunk: Entry[]): Tally {
  const known = tallied.get(chunk[0]!);
  if (known && sharedLength(known.chunk, chunk) === ENTRIES_PER_CHUNK) return known.tally;
  const tally = {
    tuples: total(chunk, ({ digest, place }) => digest.sampled[place]!),
    words: total(chunk, ({ digest, place }) => digest.parts[place]!.words),
    works: new Set(chunk.map(({ document }) => document.work)).size,
    corrections: [...new Set(chunk.flatMap(({ document }) => document.corrections))],
    quotations: leadingQuotations(chunk.flatMap(quotationsOf)),
  };
  if (chunk.length === ENTRIES_PER_CHUNK) tallied.set(chunk[0]!, { chunk, tally });
  return tally;
}

/** A regular has thousands of entries, so only the chunks of them that have changed are read again. */
export function tallyOf(entries: readonly Entry[]): Tally {
  const chunks = chunksOf(entries, ENTRIES_PER_CHUNK);
  const tallies = chunks.map(tallyOfChunk);
  const splitWorks = chunks.filter(
    ([first], index) => first!.document.work === chunks[index - 1]?.at(-1)!.document.work,
  );
  return {
    tuples: total(tallies, ({ tuples }) => tuples),
    words: total(tallies, ({ words }) => words),
    works: total(tallies, ({ works }) => works) - splitWorks.length,
    corrections: tallies.flatMap(({ corrections }) => corrections),
    quotations: tallies.flatMap(({ quotations }) => quotations),
  };
}
