import * as tf from "@tensorflow/tfjs-core";
import { total } from "../../operators/lists.js";
import { addScaled, dampedCount, speechFactors } from "../../operators/personas/encoder/evidence.js";
import type { PartTerms } from "../../operators/personas/encoder/part-terms.js";
import { storeTable } from "../../operators/personas/encoder/term-table.js";
import type { EncoderWeights } from "../../operators/personas/encoder/weights.js";
import { genderSign, type Work } from "./corpus.js";
import { type Example, fitRidge, matrixOf } from "./ridge.js";

/** For each kind of term: how many works must use one, and what its features count for. */
const KINDS = [
  { pattern: /^reply:/, works: 300, share: 0.5 },
  { pattern: /:/, works: 100, share: 2 },
  { pattern: / /, works: 200, share: 0.5 },
  { pattern: /./, works: 40, share: 1 },
];
export const LEAST_WORDS = 250;
/** In words: an example with this many counts for half as much as one with no end of them. */
const HALF_WEIGHT = 1500;
/** Series are what the weights are chiefly for, and there are few. */
export const SERIES_WEIGHT = 3;
const TONE_SHARE = 0.07;
const PENALTY = 0.8;

const kindOf = (term: string) => KINDS.find(({ pattern }) => pattern.test(term))!;
const partsOf = ({ characters }: Work) => characters.flatMap(({ parts }) => parts);
const sizeOf = (parts: PartTerms[]) => total(parts, ({ size }) => size);

/** The common terms, with how often each occurs in a thousand words of the average work. */
function commonTerms(works: Work[]): Map<string, number> {
  const uses = new Map<string, { works: number; last?: Work; rate: number }>();
  for (const work of works) {
    const share = 1000 / sizeOf(partsOf(work)) / works.length;
    for (const { counts } of partsOf(work)) {
      for (const [term, count] of counts) {
        const use = uses.get(term) ?? uses.set(term, { works: 0, rate: 0 }).get(term)!;
        if (use.last !== work) use.works++;
        use.last = work;
        use.rate += share * count;
      }
    }
  }
  // A name escapes being blanked only where it begins a sentence or is shouted.
  const withinSentences = new Map<string, number>();
  for (const [term, use] of uses) {
    const [first, second] = term.split(" ");
    if (second && first !== "^") withinSentences.set(second, use.rate + (withinSentences.get(second) ?? 0));
  }
  const isName = (word: string) =>
    /^\p{L}[^:]*$/u.test(word) && !((withinSentences.get(word) ?? 0) > 0.03 * (uses.get(word)?.rate ?? 0));
  const common = [...uses].filter(
    ([term, use]) => use.works >= kindOf(term).works && !term.replace("reply:", "").split(" ").some(isName),
  );
  return new Map(common.map(([term, { rate }]) => [term, rate]));
}

export type SpeechWeights = Pick<EncoderWeights, "speech" | "tone" | "expected" | "speechMean" | "toneMean">;

/** For each fold, and lastly for all. */
export function fitSpeech(works: Work[]): SpeechWeights[] {
  const common = commonTerms(works);
  const [terms, expected] = [[...common.keys()], [...common.values()]];
  const columns = new Map(terms.map((term, column) => [term, column]));
  const sumOf = (parts: PartTerms[]) => {
    const sum = new Float32Array(terms.length);
    for (const { counts } of parts) {
      for (const [term, count] of counts) {
        const column = columns.get(term);
        if (column !== undefined) sum[column]! += dampedCount(count, expected[column]!);
      }
    }
    return sum;
  };
  const casts = works.map((work) => ({ work, size: sizeOf(partsOf(work)), sum: sumOf(partsOf(work)) }));
  const mean = new Float32Array(terms.length);
  for (const { size, sum } of casts) addScaled(mean, sum, 1 / size / casts.length);
  for (const { size, sum } of casts) addScaled(sum, mean, -size);

  const examples = casts.flatMap(({ work, ...cast }) =>
    work.characters.flatMap(({ character, parts, label }) => {
      const size = sizeOf(parts);
      if (!label || size < LEAST_WORDS) return [];
      const factors = speechFactors(size, cast.size);
      const own = sumOf(parts).map(
        (sum, column) => factors.own * (sum - size * mean[column]!) + factors.cast * cast.sum[column]!,
      );
      const weight = ((work.isSeries ? SERIES_WEIGHT : 1) * size) / (size + HALF_WEIGHT);
      const example: Example = { label, weight, nuisance: [genderSign(character), Number(work.isSeries), 1] };
      return [{ ...example, own, tone: cast.sum.map((sum) => factors.tone * sum) }];
    }),
  );
  console.log(`speech: ${examples.length} characters, ${terms.length} terms`);
  const emphasis = terms.map((term) => Math.sqrt(kindOf(term).share));
  const blocks = [
    { features: tf.mul<tf.Tensor2D>(matrixOf(examples.map(({ own }) => own)), emphasis), share: 1 - TONE_SHARE },
    { features: tf.mul<tf.Tensor2D>(matrixOf(examples.map(({ tone }) => tone)), emphasis), share: TONE_SHARE },
  ];
  return fitRidge(examples, blocks, PENALTY).map((fitted) => {
    const [own, tone] = fitted.map((weights) => tf.mul<tf.Tensor2D>(weights, tf.expandDims(emphasis, 1)));
    const meanOf = (weights: tf.Tensor2D) => Array.from(tf.dot(mean, weights).dataSync());
    return {
      speech: storeTable(terms, own!.arraySync()),
      tone: storeTable([], tone!.arraySync()),
      expected,
      speechMean: meanOf(own!),
      toneMean: meanOf(tone!),
    };
  });
}
