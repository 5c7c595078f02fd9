import * as tf from "@tensorflow/tfjs-core";
import { best, tally } from "../../operators/lists.js";
import { plotFactor } from "../../operators/personas/encoder/evidence.js";
import type { PartTerms } from "../../operators/personas/encoder/part-terms.js";
import { storeTable } from "../../operators/personas/encoder/term-table.js";
import type { EncoderWeights } from "../../operators/personas/encoder/weights.js";
import { MIN_TUPLES } from "../../operators/personas/sampler/bags.js";
import { genderSign, type Work } from "./corpus.js";
import { PERSONAS } from "./labels.js";
import { fitRidge, matrixOf } from "./ridge.js";

const LEAST_CHARACTERS = 8;
const LEAST_CONTEXTS = 10;
const NEIGHBOUR_TERMS = 800;
/** In tuples: an example with this many counts for half as much as one with no end of them. */
const HALF_WEIGHT = 8;
/** So that a summary with no metadata is read as an average film's. */
const WITHOUT_METADATA_ONE_IN = 8;
const PENALTY = 3;

const usedBy = (lists: string[][], least: number) => [...tally(lists.flat())].filter(([, uses]) => uses >= least);

/** For each term, its smoothed PMI with each group of other terms, among those that describe one character. */
function associations(
  parts: PartTerms[],
  rows: Map<string, number>,
  groups: string[][],
  smoothing: number,
): tf.Tensor2D {
  const groupsOf = Array.from(rows, (): number[] => []);
  groups.forEach((terms, group) => terms.forEach((term) => groupsOf[rows.get(term) ?? -1]?.push(group)));
  const together = new Float32Array(rows.size * groups.length);
  for (const { counts, size } of parts) {
    const own = [...counts.keys()].flatMap((term) => rows.get(term) ?? []);
    for (const row of own) {
      for (const other of own) {
        if (other !== row)
          for (const group of groupsOf[other]!) together[row * groups.length + group]! += 1 / Math.sqrt(size);
      }
    }
  }
  const seen = tf.tensor2d(together, [rows.size, groups.length]);
  const expected = tf.div(tf.mul(tf.sum(seen, 1, true), tf.sum(seen, 0, true)), tf.sum(seen));
  return tf.log(tf.div(tf.add(seen, smoothing), tf.add(expected, smoothing)));
}

export type PlotWeights = Pick<EncoderWeights, "plot" | "context">;

/**
 * For each fold, and lastly for all. Few terms occur in the rated characters, so a term is also known by the company
 * that it keeps in the whole corpus: the personas' seed words, and the commonest terms.
 */
export function fitPlots(works: Work[]): PlotWeights[] {
  const characters = works.flatMap((work) => work.characters).filter(({ parts }) => parts[0]!.size >= MIN_TUPLES);
  const parts = characters.map((character) => character.parts[0]!);
  const uses = usedBy(
    parts.map(({ counts }) => [...counts.keys()]),
    LEAST_CHARACTERS,
  );
  const rows = new Map(uses.map(([term], row) => [term, row]));
  const rarity = tf.tensor2d(uses.map(([, count]) => [Math.log(parts.length / count)]));

  const examples = characters.flatMap(({ character, label }, index) => {
    const part = parts[index]!;
    if (!label) return [];
    const context = index % WITHOUT_METADATA_ONE_IN === 0 ? part.context.slice(0, 1) : part.context;
    const weight = part.size / (part.size + HALF_WEIGHT);
    return [{ label, weight, nuisance: [genderSign(character)], part, context }];
  });
  const contexts = usedBy(
    examples.map(({ context }) => context),
    LEAST_CONTEXTS,
  ).map(([term]) => term);
  console.log(`plots: ${examples.length} characters, ${rows.size} terms`);
  const counts = matrixOf(
    examples.map(({ part }) =>
      Float32Array.from(uses, ([term]) => Math.sqrt(part.counts.get(term) ?? 0) * plotFactor(part.size)),
    ),
  );
  const metadata = examples.map(({ context }) =>
    contexts.map((term) => (context.includes(term) ? (term.startsWith("genre") ? 1 : 2) : 0)),
  );
  const seeds = PERSONAS.map((persona) => persona.seeds);
  const commonest = best(uses, NEIGHBOUR_TERMS, ([, count]) => count).map(([term]) => [term]);
  const unitRows = (table: tf.Tensor2D) => tf.div(table, tf.add(tf.norm(table, 2, 1, true), 1));
  const views = [
    {
      table: tf.mul(
        rarity,
        uses.map(([term]) => seeds.map((terms) => Number(terms.includes(term)))),
      ),
      share: 0.25,
    },
    { table: associations(parts, rows, seeds, 3), share: 0.4 },
    { table: tf.mul(rarity, unitRows(associations(parts, rows, commonest, 1))), share: 0.8 },
  ];
  const blocks = [
    { features: tf.tensor2d(metadata), share: 0.5 },
    { features: tf.mul<tf.Tensor2D>(counts, tf.transpose(rarity)), share: 0.6 },
    ...views.map(({ table, share }) => ({ features: tf.matMul<tf.Tensor2D>(counts, table), share })),
  ];
  return fitRidge(examples, blocks, PENALTY).map(([context, own, ...viewed]) => {
    const plot = tf.addN([tf.mul(own!, rarity), ...views.map(({ table }, index) => tf.matMul(table, viewed[index]!))]);
    const emphasis = contexts.map((term) => [term.startsWith("genre") ? 1 : 2]);
    return {
      plot: storeTable([...rows.keys()], plot.arraySync() as number[][]),
      context: storeTable(contexts, tf.mul(context!, emphasis).arraySync() as number[][]),
    };
  });
}
