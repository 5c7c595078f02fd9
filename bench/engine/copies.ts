import { chunksOf } from "../../operators/lists.js";
import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import type { Extraction } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";

const APPENDED_AT_ONCE = 1000;

/** A syllable for each number, and none for 0. */
const endingOf = (copy: number): string =>
  copy === 0
    ? ""
    : "bdfgklmnprstvz"[copy % 14]! + "aeiou"[Math.floor(copy / 14) % 5]! + endingOf(Math.floor(copy / 70));

/** An extraction under another id, series and names. Descriptions, such as "the man", stay as they are. */
export function copyOf(extraction: Extraction, copy: number, kept: ReadonlySet<string> = new Set()): Extraction {
  const ending = endingOf(copy);
  const renamed = (name: string) =>
    kept.has(name)
      ? name
      : name.replace(/\p{Lu}\p{L}+$/u, (word) => word + (word === word.toUpperCase() ? ending.toUpperCase() : ending));
  return {
    ...extraction,
    document: `${copy}/${extraction.document}`,
    series: extraction.series && `${extraction.series} ${copy}`,
    characters: extraction.characters.map((each) => ({
      ...each,
      name: renamed(each.name),
      aliases: kept.has(each.name) ? each.aliases : each.aliases.map(renamed),
    })),
    turns: extraction.turns.map((turn) => ({ ...turn, speaker: renamed(turn.speaker) })),
  };
}

/** So many, going round the originals. */
export const copiesOf = (originals: Extraction[], count: number): Extraction[] =>
  Array.from({ length: count }, (_, n) => copyOf(originals[n % originals.length]!, Math.floor(n / originals.length)));

/** Puts ready extractions into a data folder's log, as `extract` would have. */
export async function appendExtractions(data: string, extractions: Extraction[]): Promise<void> {
  const log = new EmbeddedLog(data);
  for (const some of chunksOf(extractions, APPENDED_AT_ONCE))
    await log.append(some.map((each) => topics.extractions.message(each)));
  await log.close();
}
