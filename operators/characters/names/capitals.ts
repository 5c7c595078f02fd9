import { givenNames } from "../../lexicon/given-names.js";
import { titles } from "../../lexicon/titles.js";
import { wordSet } from "../../lexicon/word-lists.js";
import { isDescription } from "./labels.js";
import { fold, parseName } from "./name.js";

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

const abbreviations = wordSet("fbi cia nypd lapd swat dea nsa ceo vip er emt pa us");
const smallWords = wordSet("of the and in on at to with from de del van von der");

/** `O'BRIEN` is O'Brien and `MARA'S FATHER` is Mara's Father. Initials, `R2-D2` and `III` stay as they are. */
export function displayCase(name: string): string {
  if (!/\p{Lu}{2}/u.test(name)) return name;
  const isShouted = !/\p{Lu}\p{Ll}{2}/u.test(name);
  return name.replace(/[\p{L}\p{N}]+/gu, (word, start: number) => {
    const lower = word.toLowerCase();
    if (/^Mc\p{Lu}+$/u.test(word) || (isShouted && /^MC\p{Lu}{2}/u.test(word))) return `Mc${word[2]}${lower.slice(3)}`;
    if (word !== word.toUpperCase() || /\d|^[IVX]+$/.test(word)) return word;
    if (start > 0 && (smallWords.has(lower) || (lower === "s" && /['’]/.test(name[start - 1]!)))) return lower;
    const isAbbreviation =
      abbreviations.has(lower) || (isShouted ? /^[^aeiouy]+$|^.j$/.test(fold(word)) : word.length <= 4);
    return isAbbreviation && !titles.has(lower) && !/^([js]r|st)$/.test(lower) ? word : word[0] + lower.slice(1);
  });
}
