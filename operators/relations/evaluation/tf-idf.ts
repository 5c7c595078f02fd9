import { average } from "../../lists.js";
import type { Example } from "../training/trainer.js";

type Weights = Map<string, number>;

/** Words and pairs of words, marked by the line that they are in. */
const termsOf = ({ line, reply }: Example): Set<string> =>
  new Set(
    [line, reply].flatMap((text, side) => {
      const words = text.toLowerCase().match(/[\p{L}\p{N}']+|\S/gu) ?? [];
      return words.flatMap((word, index) => [`${side} ${word}`, `${side} ${words[index - 1] ?? ""} ${word}`]);
    }),
  );

function addUnit(sum: Weights, weights: Weights): Weights {
  let squares = 0;
  for (const weight of weights.values()) squares += weight * weight;
  for (const [term, weight] of weights) sum.set(term, (sum.get(term) ?? 0) + weight / Math.sqrt(squares));
  return sum;
}

/** The accuracy of the nearest composite when a bigram's vector is its TF-IDF: what an encoder has to beat. */
export function tfIdfAccuracy(groups: Array<{ known: Example[]; heldOut: Example[] }>): number {
  const known = groups.map((group) => group.known.map(termsOf));
  const bigrams = known.flat();
  const uses: Weights = new Map();
  for (const terms of bigrams) for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);
  const weigh = (terms: Set<string>): Weights =>
    new Map(
      [...terms]
        .filter((term) => uses.get(term)! > 1)
        .map((term) => [term, 1 + Math.log(bigrams.length / uses.get(term)!)]),
    );
  const composites = known.map((group) => addUnit(new Map(), group.map(weigh).reduce(addUnit, new Map())));
  const hits = groups.flatMap(({ heldOut }, own) =>
    heldOut.map((example) => {
      const probe = [...weigh(termsOf(example))];
      const scores = composites.map((composite) =>
        probe.reduce((sum, [term, weight]) => sum + weight * (composite.get(term) ?? 0), 0),
      );
      return scores.indexOf(Math.max(...scores)) === own;
    }),
  );
  return average(hits, Number);
}
