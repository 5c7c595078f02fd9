import { wordsOf } from "../../operators/lexicon/word-lists.js";
import type { StoredTable } from "../../operators/personas/encoder/weights.js";

/** What someone is to another character, in words that plots use mostly of women: "kid" is "girl", and "child" "daughter". */
const OBJECT_TERMS = new Set([
  ...wordsOf("love marry attract propose kiss fall woo court romance").map((word) => `patient:${word}`),
  ...wordsOf("attractive blonde lover ex-lover betrothed sweetheart interest kid child").map(
    (word) => `attribute:${word}`,
  ),
]);

/** Like gender, they are given in all of training, so that no other term has to stand in for them, and never afterwards. */
export const withoutObjectTerms = (plot: StoredTable): StoredTable => ({
  ...plot,
  scales: plot.scales.map((scale, row) => (OBJECT_TERMS.has(plot.terms[row]!) ? 0 : scale)),
});
