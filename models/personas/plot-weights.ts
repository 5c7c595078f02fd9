import * as tf from "@tensorflow/tfjs-core";
import { best, groupBy, tally } from "../../operators/lists.js";
import { plotFactor } from "../../operators/personas/encoder/evidence.js";
import { NEARBY, type PartTerms } from "../../operators/personas/encoder/part-terms.js";
import { storeTable } from "../../operators/personas/encoder/term-table.js";
import type { EncoderWeights } from "../../operators/personas/encoder/weights.js";
import { MIN_TUPLES } from "../../operators/personas/sampler/bags.js";
import { genderSign, type Work } from "./corpus.js";
import { PERSONAS } from "./labels.js";
import { type Block, fitRidge, matrixOf } from "./ridge.js";

const LEAST_CHARACTERS = { tuple: 8, nearby: 60 };
const LEAST_CONTEXTS = 10;
const NEIGHBOUR_TERMS = 800;
/** In tuples: an example with this many counts for half as much as one with no end of them. */
const HALF_WEIGHT = 8;
/** So that a summary with no metadata is read as an average film's. */
const WITHOUT_METADATA_ONE_IN = 8;
const PENALTY = 7;

/** How many of the lists have each term, for the terms that enough of them have. */
const usedBy = (lists: string[][], least: (term: string) => number) =>
  [...tally(lists.flat())].filter(([term, uses]) => uses >= least(term));

const isNearby = (term: string) => term.startsWith(NEARBY);

/** For each term, its smoothed PMI with each group of other terms, among those that describe one character. */
function associations(parts: PartTerms[], terms: string[], groups: string[][], smoothing: number): tf.Tensor2D {
  const rows = new Map(terms.map((term, row) => [term, row]));
  const memberships = groupBy(
    groups.flatMap((members, group) => members.map((term) => ({ term, group }))),
    ({ term }) => term,
  );
  const together = new Float32Array(rows.size * groups.length);
  for (const { counts, size } of parts) {
    const company = [...counts.keys()].flatMap((term) => memberships.get(term) ?? []);
    for (const term of counts.keys()) {
      const row = rows.get(term);
      if (row === undefined) continue;
      for (const other of company) {
        if (other.term !== term) together[row * groups.length + other.group]! += 1 / Math.sqrt(size);
      }
    }
  }
  const seen = tf.tensor2d(together, [rows.size, groups.length]);
  const expected = tf.div(tf.mul(tf.sum(seen, 1, true), tf.sum(seen, 0, true)), tf.sum(seen));
  return tf.log(tf.div(tf.add(seen, smoothing), tf.add(expected, smoothing)));
}

/** Some terms, as features of the examples, and the way back from those features' weights to the terms' own. */
interface Vocabulary {
  terms: string[];
  blocks: Block[];
  weightsOf(fitted: tf.Tensor2D[]): number[][];
}

/** A term is a feature by its `rarity`, and again in each view, which has a row for it. */
function vocabularyOf(
  examples: PartTerms[],
  terms: string[],
  rarity: tf.Tensor2D,
  views: Array<{ table: tf.Tensor; share: number }>,
): Vocabulary {
  const counts = matrixOf(
    examples.map(({ counts, size }) =>
      Float32Array.from(terms, (term) => Math.sqrt(counts.get(term) ?? 0) * plotFactor(size)),
    ),
  );
  return {
    terms,
    blocks: [
      { features: tf.mul(counts, tf.transpose(rarity)), share: 0.6 },
      ...views.map(({ table, share }) => ({ features: tf.matMul<tf.Tensor2D>(counts, table), share })),
    ],
    weightsOf: ([own, ...viewed]) =>
      tf
        .addN([tf.mul(own!, rarity), ...views.map(({ table }, index) => tf.matMul(table, viewed[index]!))])
        .arraySync() as number[][],
  };
}

/**
 * The tuples, and the words near them. Few terms occur in the rated characters, so a term is also known by the company
 * that it keeps in the whole corpus: the personas' seed words, and the commonest tuples.
 */
function vocabulariesOf(corpus: PartTerms[], examples: PartTerms[]): Vocabulary[] {
  const uses = new Map(
    usedBy(
      corpus.map(({ counts }) => [...counts.keys()]),
      (term) => (isNearby(term) ? LEAST_CHARACTERS.nearby : LEAST_CHARACTERS.tuple),
    ),
  );
  const tuples = [...uses.keys()].filter((term) => !isNearby(term));
  const nearby = [...uses.keys()].filter(isNearby);
  const rarityOf = (terms: string[]) => tf.tensor2d(terms.map((term) => [Math.log(corpus.length / uses.get(term)!)]));
  const rarity = rarityOf(tuples);
  const seeds = PERSONAS.map((persona) => persona.seeds);
  const isSeed = tuples.map((term) => seeds.map((members) => Number(members.includes(term))));
  const commonest = best(tuples, NEIGHBOUR_TERMS, (term) => uses.get(term)!).map((term) => [term]);
  const unitRows = (table: tf.Tensor2D) => tf.div(table, tf.add(tf.norm(table, 2, 1, true), 1));
  return [
    vocabularyOf(examples, tuples, rarity, [
      { table: tf.mul(rarity, isSeed), share: 0.25 },
      { table: associations(corpus, tuples, seeds, 3), share: 0.4 },
      { table: tf.mul(rarity, unitRows(associations(corpus, tuples, commonest, 1))), share: 0.8 },
    ]),
    vocabularyOf(examples, nearby, rarityOf(nearby), [{ table: associations(corpus, nearby, seeds, 5), share: 0.4 }]),
  ];
}

export type PlotWeights = Pick<EncoderWeights, "plot" | "context">;

/** For each fold, and lastly for all. */
export function fitPlots(works: Work[]): PlotWeights[] {
  const characters = works.flatMap((work) => work.characters).filter(({ parts }) => parts[0]!.size >= MIN_TUPLES);
  const parts = characters.map((character) => character.parts[0]!);
  const examples = characters.flatMap(({ character, label }, index) => {
    const part = parts[index]!;
    if (!label) return [];
    const context = index % WITHOUT_METADATA_ONE_IN === 0 ? part.context.slice(0, 1) : part.context;
    const weight = part.size / (part.size + HALF_WEIGHT);
    return [{ label, weight, nuisance: [genderSign(character)], part, context }];
  });
  const contexts = usedBy(
    examples.map(({ context }) => context),
    () => LEAST_CONTEXTS,
  ).map(([term]) => term);
  const emphasis = contexts.map((term) => (term.startsWith("genre") ? 1 : 2));
  const metadata = examples.map(({ context }) =>
    contexts.map((term, column) => (context.includes(term) ? emphasis[column]! : 0)),
  );
  const vocabularies = vocabulariesOf(
    parts,
    examples.map(({ part }) => part),
  );
  const terms = vocabularies.flatMap((vocabulary) => vocabulary.terms);
  console.log(`plots: ${examples.length} characters, ${terms.length} terms`);
  const blocks = [{ features: tf.tensor2d(metadata), share: 0.5 }, ...vocabularies.flatMap((each) => each.blocks)];
  return fitRidge(examples, blocks, PENALTY).map(([context, ...fitted]) => ({
    plot: storeTable(
      terms,
      vocabularies.flatMap(({ blocks, weightsOf }) => weightsOf(fitted.splice(0, blocks.length))),
    ),
    context: storeTable(contexts, tf.mul(context!, tf.expandDims(emphasis, 1)).arraySync() as number[][]),
  }));
}
