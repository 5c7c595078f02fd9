import { givenNames } from "../../lexicon/given-names.js";
import { titles } from "../../lexicon/titles.js";
import { isDescription } from "./labels.js";
import { parseName } from "./name.js";

const capitals = /(?<![\p{L}'’])\p{Lu}[\p{Lu}'’]+(?!\p{L})/gu;

/**
 * Screenplays put names and sounds in capitals ("MARA SLAMS the door"), which the parser never saw in training.
 * Returns a function that gives such text its ordinary case, with every letter in its place.
 */
export function ordinaryCase(speakers: string[]): (text: string) => string {
  const named = speakers.filter((label) => !isDescription(parseName(label)));
  const nameWords = new Set(named.flatMap((label) => label.toLowerCase().split(/[^\p{L}'’]+/u)));
  return (text) => {
    let nameEnd = -1;
    return text.replace(capitals, (word, start: number) => {
      const lower = word.toLowerCase();
      if (lower.length !== word.length) return word;
      const bare = lower.replace(/['’]s$/, "");
      const isName = nameWords.has(bare) || givenNames.has(bare) || (nameEnd >= 0 && start - nameEnd === 1);
      if (isName && !nameWords.has(bare)) nameEnd = start + word.length;
      return isName || titles.has(lower) || start === 0 || /^i['’]/.test(lower) ? word[0] + lower.slice(1) : lower;
    });
  };
}
