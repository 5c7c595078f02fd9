import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { wordsOf } from "../../operators/lexicon/word-lists.js";
import { ROLES } from "../../operators/personas/sampler/model.js";
import { tupleTerm } from "../../operators/personas/encoder/part-terms.js";

export const FOLDS = 5;
/** The share of a character's label that goes to their second persona. */
const SECOND_SHARE = 0.3;

/** Works that share characters are held out together. */
const FRANCHISES = new Map([
  ...["TOS", "TNG", "DS9", "ENT"].map((series) => [series, "Star Trek"] as const),
  ["12673434", "Marvel"],
]);

export const foldOf = (work: string): number => crc32(FRANCHISES.get(work) ?? work) % FOLDS;

const rowsOf = (file: string) =>
  readFileSync(new URL(file, import.meta.url), "utf8")
    .replace(/\n$/, "")
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));

export const PERSONAS = rowsOf("personas.tsv").map(([name, description, ...byRole]) => ({
  name: name!,
  description: description!,
  /** The terms that mark it in a summary. */
  seeds: ROLES.flatMap((role, index) =>
    byRole[index] ? wordsOf(byRole[index]).map((word) => tupleTerm({ role, word })) : [],
  ),
}));

export interface Label {
  /** A series, or a film's id in the CMU corpus. */
  work: string;
  character: string;
  /** The ratings from −1 to 1, of which the first six are the traits, and then the share of each persona. */
  target: number[];
}

export const LABELS: Label[] = rowsOf("labels.tsv").map(([work, character, first, second, ...ratings]) => ({
  work: work!,
  character: character!,
  target: [
    ...ratings.map((rating) => (Number(rating) - 5) / 4),
    ...PERSONAS.map(({ name }) => (name === first ? 1 - SECOND_SHARE : name === second ? SECOND_SHARE : 0)),
  ],
}));

export const WIDTH = LABELS[0]!.target.length;
export const SCALES = WIDTH - PERSONAS.length;
