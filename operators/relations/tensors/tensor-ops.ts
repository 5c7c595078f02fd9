import * as tf from "@tensorflow/tfjs-core";

// Each of these has a gradient of its own. The built-in ones would keep every intermediate tensor until the end of the
// step, and would multiply transposed matrices, which takes WebAssembly ten times as long as transposing first.

/** `forward` gives the result and the tensors that `backward` needs. */
function differentiable<Saved extends tf.Tensor[]>(
  forward: (...inputs: tf.Tensor[]) => [result: tf.Tensor, ...saved: Saved],
  backward: (slope: tf.Tensor, ...saved: Saved) => tf.Tensor[],
): (...inputs: tf.Tensor[]) => tf.Tensor {
  return tf.customGrad((...inputsAndSave) => {
    const [value, ...saved] = forward(...(inputsAndSave.slice(0, -1) as tf.Tensor[]));
    (inputsAndSave.at(-1) as tf.GradSaveFunc)(saved);
    return { value, gradFunc: (slope, kept) => backward(slope, ...(kept as Saved)) };
  });
}

type Two = [tf.Tensor, tf.Tensor];

/** Swaps the last two axes. */
export function flipped(matrices: tf.Tensor): tf.Tensor {
  const axes = matrices.shape.map((_, axis) => axis);
  return tf.transpose(matrices, [...axes.slice(0, -2), ...axes.slice(-2).reverse()]);
}

const productSlopes = (slope: tf.Tensor, left: tf.Tensor, right: tf.Tensor) => [
  tf.matMul(slope, flipped(right)),
  tf.matMul(flipped(left), slope),
];

/** Of two matrices, or of two stacks of them. */
export const product = differentiable<Two>((left, right) => [tf.matMul(left!, right!), left!, right!], productSlopes);

/** rows · weight + bias */
export const dense = differentiable<Two>(
  (rows, weight, bias) => [tf.add(tf.matMul(rows!, weight!), bias!), rows!, weight!],
  (slope, rows, weight) => [...productSlopes(slope, rows, weight), tf.sum(slope, 0)],
);

/** x · Φ(x), where Φ is the normal distribution function. */
export const gelu = differentiable<Two>(
  (input) => {
    const below = tf.add(tf.mul(tf.erf(tf.mul(input!, Math.SQRT1_2)), 0.5), 0.5);
    return [tf.mul(input!, below), input!, below];
  },
  (slope, input, below) => {
    const density = tf.mul(tf.exp(tf.mul(tf.square(input), -0.5)), 1 / Math.sqrt(2 * Math.PI));
    return [tf.mul(slope, tf.add(below, tf.mul(input, density)))];
  },
);

const rowMean = (rows: tf.Tensor) => tf.mean(rows, 1, true);

export const layerNorm = (epsilon: number) =>
  differentiable<[...Two, tf.Tensor]>(
    (rows, scale, bias) => {
      const centred = tf.sub(rows!, rowMean(rows!));
      const perDeviation = tf.rsqrt(tf.add(rowMean(tf.square(centred)), epsilon));
      const standard = tf.mul(centred, perDeviation);
      return [tf.add(tf.mul(standard, scale!), bias!), standard, perDeviation, scale!];
    },
    (slope, standard, perDeviation, scale) => {
      const scaled = tf.mul(slope, scale);
      const explained = tf.add(rowMean(scaled), tf.mul(standard, rowMean(tf.mul(scaled, standard))));
      return [tf.mul(tf.sub(scaled, explained), perDeviation), tf.sum(tf.mul(slope, standard), 0), tf.sum(slope, 0)];
    },
  );
