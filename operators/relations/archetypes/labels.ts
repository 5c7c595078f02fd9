import { functionWords } from "./function-words.js";
import { best, total } from "../../lists.js";
import { bigramsOf, type PairDialogue, sampleOf } from "../pairs/pairs.js";

const LABEL_WORDS = 3;
const BIGRAMS_READ = 48;

type Uses = Map<string, number>;

/** Without the endings of "you'll" and "captain's". A word such as "don't" is a function word, and is dropped. */
const wordsIn = (text: string): string[] =>
  (text.toLowerCase().match(/\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)?/gu) ?? [])
    .map((word) => word.replace(/['’](?:s|d|m|ll|re|ve)$/, ""))
    .filter((word) => word.length > 2 && !functionWords.has(word) && !/n['’]t$/.test(word));

function summed(counts: Iterable<[word: string, uses: number]>): Uses {
  const sums: Uses = new Map();
  for (const [word, uses] of counts) sums.set(word, (sums.get(word) ?? 0) + uses);
  return sums;
}

/** Labels are made again whenever any pair changes, and most pairs have not. */
const counted = new WeakMap<PairDialogue, Uses>();

/** A word counts once in a line, so that one long speech cannot name an archetype. */
function usesIn(pair: PairDialogue): Uses {
  if (!counted.has(pair)) {
    const lines = sampleOf(bigramsOf(pair), BIGRAMS_READ).flatMap(({ line, reply }) => [line, reply]);
    const words = lines.flatMap((line) => [...new Set(wordsIn(line))]);
    counted.set(pair, summed(words.map((word) => [word, 1])));
  }
  return counted.get(pair)!;
}

/** The words that most set each group of pairs apart from the others, names aside. */
export function labelsOf(groups: PairDialogue[][]): string[] {
  const names = new Set(groups.flat().flatMap(({ subject, object }) => wordsIn(`${subject} ${object}`)));
  const counts = groups.map((pairs) => [
    ...summed(pairs.flatMap((pair) => [...usesIn(pair)]).filter(([word]) => !names.has(word))),
  ]);
  const everywhere = summed(counts.flat());
  const sizes = counts.map((words) => total(words, ([, uses]) => uses));
  const allUses = total(sizes, (size) => size);
  return counts.map((words, group) => {
    // A lone group has nothing to be set apart from, and is named for its commonest words.
    const share = groups.length > 1 ? sizes[group]! / allUses : 0;
    const surprise = ([word, uses]: [string, number]) => {
      const expected = share * everywhere.get(word)!;
      return (uses - expected) / Math.sqrt(expected + 1);
    };
    const telling = best(words, LABEL_WORDS, surprise);
    return telling.map(([word]) => word).join(", ");
  });
}
