import { interned } from "../interned.js";

export type Gender = "F" | "M";

export const wordsOf = (list: string): string[] => list.trim().split(/\s+/).map(interned);

export const wordSet = (list: string): ReadonlySet<string> => new Set(wordsOf(list));

/** Maps each word to the gender that it implies, or to null when it implies none. */
export function byGender(lists: { F: string; M: string; either: string }): ReadonlyMap<string, Gender | null> {
  const entries = (list: string, gender: Gender | null) => wordsOf(list).map((word) => [word, gender] as const);
  return new Map([...entries(lists.either, null), ...entries(lists.F, "F"), ...entries(lists.M, "M")]);
}

/** Casts may hold any label. Only these two say anything about pronouns. */
export function genderOf(label: string | null): Gender | null {
  if (label === null) return null;
  return /^(f|female|woman)$/i.test(label) ? "F" : /^(m|male|man)$/i.test(label) ? "M" : null;
}

export const gendersClash = (one: Gender | null, other: Gender | null): boolean =>
  one !== null && other !== null && one !== other;

/** Reads `a=2 b c` as the weight 2 for "a/b" and "a/c". A `*` stands for "a" itself. */
export function weighted(list: string): ReadonlyMap<string, number> {
  const weights = new Map<string, number>();
  let [prefix, weight] = ["", ""];
  for (const word of wordsOf(list)) {
    if (word.includes("=")) [prefix, weight] = word.split("=") as [string, string];
    else weights.set(word === "*" ? prefix : `${prefix}/${word}`, Number(weight));
  }
  return weights;
}
