import { titles } from "../../lexicon/titles.js";
import { fold } from "../../characters/names/name.js";
import { BLANK } from "./example.js";

/** Bounds the cost of the search in a script with thousands of speakers. */
const MAX_WORDS = 500;

/** A title stays in the text: that one character calls another "Captain" is part of their relationship. */
function wordsOf(name: string): string[] {
  const words = name.replace(/['’]/g, "").match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  return words.length === 1
    ? words
    : words.filter((word) => word.length > 2 && !titles.has(fold(word)) && !/^the$/i.test(word));
}

/** A function that puts `BLANK` for these names. The label `LAFORGE` also finds "La Forge", and `DATA` spares "data". */
export function nameBlanker(names: readonly string[]): (text: string) => string {
  const words = [...new Set(names.flatMap(wordsOf))].slice(0, MAX_WORDS);
  if (words.length === 0) return (text) => text;
  const spellings = words.sort((one, other) => other.length - one.length).map((word) => [...word].join("['’ -]?"));
  const pattern = new RegExp(`(?<!\\p{L})(?:${spellings.join("|")})(?!\\p{L})`, "giu");
  return (text) => {
    const hasCapitals = /\p{Lu}/u.test(text);
    return text.replace(pattern, (found) => (hasCapitals && !/\p{Lu}/u.test(found) ? found : BLANK));
  };
}
