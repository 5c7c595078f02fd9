import { plainForm } from "./lexicon.js";

/** How many letters to cut from a word's end, and what to put in their place. */
export type Edit = [cut: number, add: string];

/** Both tables are keyed by a Penn Treebank tag, a space and some letters. */
export interface LemmaRules {
  /** The edits seen with each ending, commonest first. */
  endings: Record<string, Edit[]>;
  /** The words that their ending would get wrong. */
  exceptions: Record<string, string>;
}

export const LONGEST_ENDING = 5;

export function lemmaOf(
  text: string,
  fineTag: string,
  rules: LemmaRules,
  words: { has(word: string): boolean },
): string {
  if (fineTag.startsWith("NNP")) return text;
  const form = /\p{L}/u.test(text) ? text.toLowerCase().replaceAll("’", "'") : plainForm(text);
  const exception = rules.exceptions[`${fineTag} ${form}`];
  if (exception !== undefined) return exception;
  let guess: string | undefined;
  for (let length = Math.min(LONGEST_ENDING, form.length - 1); length > 0; length--) {
    for (const [cut, add] of rules.endings[`${fineTag} ${form.slice(-length)}`] ?? []) {
      const lemma = form.slice(0, form.length - cut) + add;
      if (words.has(lemma)) return lemma;
      guess ??= lemma;
    }
    // A short ending says too little to overrule a long one: "avenges" must not become a known but unrelated word.
    if (guess !== undefined && length <= 2) break;
  }
  return guess ?? (form || text);
}
