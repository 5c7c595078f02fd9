import { givenNames } from "../../lexicon/given-names.js";
import { crowdLabels, personNouns } from "../../lexicon/person-nouns.js";
import type { Name } from "./name.js";

/** `ALL`, `BOTH` and their like. */
export const isCrowd = ({ titles, words }: Name): boolean =>
  titles.length === 0 && words.length === 1 && crowdLabels.has(words[0]!);

/** Whether a label describes someone instead of naming them: `CREWMAN`, `YOUNG WOMAN`, `KLINGON 2`. */
export function isDescription({ titles, words, suffix }: Name): boolean {
  if (/^\d/.test(suffix)) return true;
  const head = words.findLast((word) => !/^(.|one|two|three)$/.test(word));
  if (head === undefined) return false;
  // Dr. Cook and Tom Hunter are names, and Police Officer is not.
  const named = titles.some((title) => title !== "police" && title !== "chief") || givenNames.has(words[0]!);
  return (personNouns.has(head) || head === "voice") && !named;
}
