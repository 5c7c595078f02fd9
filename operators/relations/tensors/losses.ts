import * as tf from "@tensorflow/tfjs-core";
import type { Pair } from "../../../schemas/records.js";
import { inverseKey, pairKey } from "../pairs/pair-keys.js";
import type { Loss } from "../training/encoder.js";
import { flipped, product } from "./tensor-ops.js";

const TARGET = { same: 1, unrelated: 0.5, inverse: 0 };

/** −t·log σ(z) − (1 − t)·log(1 − σ(z)) = softplus(z) − t·z */
export const crossEntropy = (logOdds: tf.Tensor, targets: tf.Tensor): tf.Tensor =>
  tf.sub(tf.softplus(logOdds), tf.mul(logOdds, targets));

/** The target of σ(u·v) for every two members of a batch, and weights that count the unrelated as much as the rest. */
function contrasts(pairs: readonly Pair[], loss: Loss): { targets: Float32Array; weights: Float32Array } {
  const keys = pairs.map(pairKey);
  const [own, inverse] = [keys, pairs.map(inverseKey)].map((each) => each.map((key) => keys.indexOf(key)));
  const size = pairs.length;
  const targets = new Float32Array(size * size).map((_, cell) => {
    const [row, column] = [Math.floor(cell / size), cell % size];
    if (own![row] === own![column]) return TARGET.same;
    return loss === "inverse" && inverse![row] === own![column] ? TARGET.inverse : TARGET.unrelated;
  });
  const unrelated = targets.reduce((count, target) => count + Number(target === TARGET.unrelated), 0);
  const related = size * (size - 1) - unrelated;
  const weights = targets.map((target, cell) => {
    const isItself = cell % (size + 1) === 0;
    return isItself ? 0 : 0.5 / (target === TARGET.unrelated ? unrelated : related);
  });
  return { targets, weights };
}

/**
 * The cross-entropy of σ(u·v) against 1 for two bigrams of one ordered pair, and against ½ for unrelated ones.
 * Under `inverse`, a bigram of (A, B) and one of (B, A) have the target 0. Under `em` they are unrelated.
 */
export function pairLoss(vectors: tf.Tensor, pairs: readonly Pair[], loss: Loss): tf.Scalar {
  const { targets, weights } = contrasts(pairs, loss);
  const dots = tf.reshape(product(vectors, flipped(vectors)), [-1]);
  return tf.sum(tf.mul(crossEntropy(dots, tf.tensor1d(targets)), tf.tensor1d(weights)));
}
