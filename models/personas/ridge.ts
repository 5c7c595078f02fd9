import * as tf from "@tensorflow/tfjs-core";
import { average } from "../../operators/lists.js";
import { foldOf, FOLDS, type Label, LABELS, WIDTH } from "./labels.js";

const STEPS = 40;

export const TARGET_MEANS = LABELS[0]!.target.map((_, column) => average(LABELS, ({ target }) => target[column]!));

export interface Example {
  label: Label;
  /** How far its features can be trusted, beside the others'. */
  weight: number;
  /** Fitted with the features, and left out of the model. */
  nuisance: number[];
}

/** Features of each example, and the share of the kernel that they make up. */
export interface Block {
  features: tf.Tensor2D;
  share: number;
}

export const matrixOf = (rows: Float32Array[]): tf.Tensor2D => {
  const cells = new Float32Array(rows.length * rows[0]!.length);
  rows.forEach((row, index) => cells.set(row, index * row.length));
  return tf.tensor2d(cells, [rows.length, rows[0]!.length]);
};

/** Conjugate gradients, for every column at once. */
function solve(apply: (columns: tf.Tensor) => tf.Tensor, wanted: tf.Tensor): tf.Tensor {
  const dots = (one: tf.Tensor, other: tf.Tensor) => tf.add(tf.sum(tf.mul(one, other), 0), 1e-20);
  let state = [tf.zerosLike(wanted), tf.clone(wanted), tf.clone(wanted)];
  for (let step = 0; step < STEPS; step++) {
    const [solution, residual, direction] = state as [tf.Tensor, tf.Tensor, tf.Tensor];
    state = tf.tidy(() => {
      const image = apply(direction);
      const stride = tf.div(dots(residual, residual), dots(direction, image));
      const next = tf.sub(residual, tf.mul(stride, image));
      const turn = tf.div(dots(next, next), dots(residual, residual));
      return [tf.add(solution, tf.mul(stride, direction)), next, tf.add(next, tf.mul(turn, direction))];
    });
    tf.dispose([solution, residual, direction]);
  }
  return state[0]!;
}

/**
 * Ridge regression of the labels, in its dual form. It gives the weights of each block's features, for each fold
 * without that fold's works, and lastly with all of them.
 */
export function fitRidge(examples: Example[], blocks: Block[], penalty: number): tf.Tensor2D[][] {
  return tf.tidy(() => {
    const scales = blocks.map(({ features, share }) => tf.div(share * examples.length, tf.sum(tf.square(features))));
    const nuisance = tf.tensor2d(examples.map((example) => example.nuisance));
    const kernel = tf.addN([
      tf.matMul(nuisance, nuisance, false, true),
      ...blocks.map(({ features }, index) => tf.mul(tf.matMul(features, tf.transpose(features)), scales[index]!)),
    ]);
    const ridge = tf.tensor2d(examples.map(({ weight }) => [penalty / weight]));
    const targets = tf.sub(
      examples.map(({ label }) => label.target),
      TARGET_MEANS,
    );
    return Array.from({ length: FOLDS + 1 }, (_, fold) => {
      const kept = tf.tensor2d(examples.map(({ label }) => [Number(foldOf(label.work) !== fold)]));
      const apply = (columns: tf.Tensor) => tf.mul(kept, tf.add(tf.matMul(kernel, columns), tf.mul(ridge, columns)));
      const duals = tf.reshape(solve(apply, tf.mul(kept, targets)), [examples.length, WIDTH]);
      return blocks.map(({ features }, index) =>
        tf.mul<tf.Tensor2D>(tf.transpose(tf.matMul(tf.transpose(duals), features)), scales[index]!),
      );
    });
  });
}
