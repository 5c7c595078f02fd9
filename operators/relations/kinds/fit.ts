import * as tf from "@tensorflow/tfjs-core";
import type { Pair } from "../../../schemas/records.js";
import { chunksOf } from "../../lists.js";
import { type Random, seededRandom, shuffled } from "../../random.js";
import { type Input, Vocabulary } from "../evidence/features.js";
import { RowAdamW, TensorAdamW } from "../tensors/adamw.js";
import { crossEntropy, pairLoss } from "../tensors/losses.js";
import { Lookup, RowTable } from "../tensors/row-table.js";
import { product } from "../tensors/tensor-ops.js";
import type { Loss } from "../training/encoder.js";
import { runSteps, type TrainingOptions } from "../training/run-steps.js";
import type { KindExample } from "./examples.js";
import { HEAD_WIDTH, HIDDEN, INVERSE_OUTPUT, type KindWeights, MANNER, OUTPUTS, ROW_WIDTH, WARMTH } from "./weights.js";

const BATCH_SIZE = 64;
/** Of a batch's examples, this many are read a second time for the contrastive loss. */
const CONTRASTED = 16;
const LOSS_WEIGHTS = { warmth: 1, contrast: 0.3 };

export interface FitRecipe {
  passes: number;
  learningRate: number;
  /** The share of an example's features that each reading of it leaves out. */
  dropout: number;
}

/** A row for each example's first direction, and then one for each second direction. */
export function lookUp(inputs: Input[], dropout: number, random: Random): Lookup {
  const lookup = new Lookup(2 * inputs.length);
  inputs.forEach((input, example) =>
    input.forEach(({ ids, values }, side) => {
      const row = side * inputs.length + example;
      ids.forEach((id, term) => random() >= dropout && lookup.add(row, id, values[term]! / (1 - dropout)));
    }),
  );
  return lookup;
}

/** The sums of `KindModel`, for a batch. */
export function forward(embedded: tf.Tensor, head: tf.Tensor) {
  const [direct, own, other] = tf.split(embedded, [OUTPUTS, HIDDEN, HIDDEN], 1);
  const hidden = tf.relu(tf.add(own!, tf.concat(tf.split(other!, 2).reverse())));
  const [outputs, symmetric, directed] = tf.split(
    product(hidden, head),
    [OUTPUTS, MANNER.symmetric, MANNER.directed],
    1,
  );
  const [first, second] = tf.split(tf.add(direct!, outputs!), 2) as [tf.Tensor, tf.Tensor];
  const inverting = tf.tensor(
    INVERSE_OUTPUT.map((inverse) => INVERSE_OUTPUT.map((_, output) => +(output === inverse))),
  );
  const [logOdds, warmth] = tf.split(tf.add(first, product(second, inverting)), [WARMTH, 1], 1);
  return {
    logOdds: logOdds!,
    warmth: tf.tanh(warmth!),
    symmetric: tf.add(...(tf.split(symmetric!, 2) as [tf.Tensor, tf.Tensor])),
    directed: tf.sub(...(tf.split(directed!, 2) as [tf.Tensor, tf.Tensor])),
  };
}

/**
 * The paper's loss on two readings of each of some couples. The directed part takes the second reading as the inverse
 * pair's too. The symmetric part cannot be negated, so it is only asked to match.
 */
function contrastiveLoss({ symmetric, directed }: ReturnType<typeof forward>, couples: number, loss: Loss): tf.Tensor {
  const pairs = Array.from({ length: couples }, (_, at): Pair => ({ series: String(at), subject: "A", object: "B" }));
  const inverses = pairs.map((pair) => ({ ...pair, subject: pair.object, object: pair.subject }));
  const lastRows = (rows: tf.Tensor, count: number) => tf.slice(rows, rows.shape[0]! - count, count);
  const withInverses = tf.concat([lastRows(directed, 2 * couples), tf.neg(lastRows(directed, couples))]);
  return tf.add(
    pairLoss(lastRows(symmetric, 2 * couples), [...pairs, ...pairs], loss),
    loss === "inverse"
      ? pairLoss(withInverses, [...pairs, ...pairs, ...inverses], loss)
      : pairLoss(lastRows(directed, 2 * couples), [...pairs, ...pairs], loss),
  );
}

/** `batch` ends with the second readings of its last `contrasted` examples. */
function lossOf(embedded: tf.Tensor, head: tf.Tensor, batch: KindExample[], contrasted: number, loss: Loss): tf.Scalar {
  const read = forward(embedded, head);
  const tensorOf = (rowOf: (example: KindExample) => number[]) => tf.tensor(batch.map(rowOf));
  const kinds = tensorOf((example) => example.kinds);
  const warmth = tensorOf((example) => [example.warmth ?? 0]);
  const warmthWeights = tensorOf((example) => [example.warmth === null ? 0 : LOSS_WEIGHTS.warmth]);
  const weights = tensorOf((example) => [example.weight]);
  const ofKinds = tf.sum(crossEntropy(read.logOdds, kinds), 1, true);
  const ofWarmth = tf.mul(tf.square(tf.sub(read.warmth, warmth)), warmthWeights);
  const supervised = tf.mean(tf.mul(tf.add(ofKinds, ofWarmth), weights));
  return tf.add(supervised, tf.mul(contrastiveLoss(read, contrasted, loss), LOSS_WEIGHTS.contrast));
}

function* batchesOf(examples: readonly KindExample[], passes: number, random: Random): Generator<KindExample[]> {
  for (let pass = 0; pass < passes; pass++) yield* chunksOf(shuffled(examples, random), BATCH_SIZE);
}

/** Continues from `start` with AdamW. */
export async function fitKinds(
  start: KindWeights,
  examples: readonly KindExample[],
  recipe: FitRecipe,
  options: TrainingOptions,
) {
  const { features } = start;
  const vocabulary = new Vocabulary(features);
  const random = seededRandom(options.seed);
  const table = new RowTable(ROW_WIDTH, () => [], {
    ids: Uint32Array.from(features.keys()),
    values: start.rows.slice(),
  });
  const head = tf.tidy(() => tf.variable(tf.tensor(start.head, [HIDDEN, HEAD_WIDTH])));
  const [ofRows, ofHead] = [new RowAdamW(table), new TensorAdamW(head)];
  let steps = 0;

  async function step(drawn: KindExample[], pace: number): Promise<number> {
    const repeated = drawn.slice(-CONTRASTED);
    const batch = [...drawn, ...repeated.map((example) => ({ ...example, weight: 0 }))];
    const inputs = drawn.map(({ evidence, hideTies }) => vocabulary.inputOf(evidence, hideTies));
    const lookup = lookUp([...inputs, ...inputs.slice(-CONTRASTED)], recipe.dropout, random);
    const { value, grads } = tf.tidy(() => {
      const embedded = tf.tensor(table.read(lookup), [lookup.rows, ROW_WIDTH]);
      return tf.valueAndGrads(() => lossOf(embedded, head, batch, repeated.length, options.loss))([embedded, head]);
    });
    try {
      ofRows.update(lookup, await grads[0]!.data<"float32">(), ++steps, pace * recipe.learningRate);
      ofHead.update(grads[1]!, steps, pace * recipe.learningRate);
      return (await value.data())[0]!;
    } finally {
      tf.dispose([value, grads]);
    }
  }

  try {
    const totalSteps = recipe.passes * Math.ceil(examples.length / BATCH_SIZE);
    const report = await runSteps(batchesOf(examples, recipe.passes, random), totalSteps, step, options);
    const weights: KindWeights = { features, rows: table.values, head: await head.data<"float32">() };
    return { weights, report };
  } finally {
    ofHead.dispose();
    head.dispose();
  }
}
