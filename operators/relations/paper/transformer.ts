import * as tf from "@tensorflow/tfjs-core";
import type { Shape } from "./base-model.js";
import { MAX_TOKENS, type Sequence } from "./sequence.js";
import { dense, gelu, layerNorm, product } from "../tensors/tensor-ops.js";

export type Weights = Record<string, tf.Tensor>;

const HIDDEN_BY_MASK = -1e4;

/** Every weight of a transformer but its token embeddings. */
export function weightShapes({ width, inner, layers }: Shape): Array<[name: string, shape: number[]]> {
  const parts: Array<[string, number[]]> = [["embeddingNorm", [width]]];
  for (let layer = 0; layer < layers; layer++) {
    for (const part of ["query", "key", "value", "mix"]) parts.push([`${layer}.${part}`, [width, width]]);
    parts.push([`${layer}.expand`, [width, inner]], [`${layer}.contract`, [inner, width]]);
    parts.push([`${layer}.attentionNorm`, [width]], [`${layer}.outputNorm`, [width]]);
  }
  const withBiases = parts.flatMap(([part, shape]): typeof parts => [
    [`${part}.weight`, shape],
    [`${part}.bias`, shape.slice(-1)],
  ]);
  return [["positions", [MAX_TOKENS, width]], ...withBiases];
}

export const paddedLength = (sequences: Sequence[]): number => Math.max(...sequences.map(({ ids }) => ids.length));

function paddingMask(sequences: Sequence[], length: number): tf.Tensor {
  const mask = new Float32Array(sequences.length * length).fill(HIDDEN_BY_MASK);
  sequences.forEach(({ ids }, row) => mask.fill(0, row * length, row * length + ids.length));
  return tf.tensor(mask, [sequences.length, 1, 1, length]);
}

/** Picks by multiplying, because `gather` has no gradient on WebAssembly. */
function atMarkers(tokens: tf.Tensor, sequences: Sequence[], length: number): tf.Tensor {
  const picks = new Float32Array(sequences.length * 2 * length);
  sequences.flatMap(({ markers }) => markers).forEach((position, row) => (picks[row * length + position] = 1));
  const picked = product(
    tf.tensor(picks, [sequences.length, 2, length]),
    tf.reshape(tokens, [sequences.length, length, -1]),
  );
  return tf.reshape(picked, [sequences.length * 2, -1]);
}

/**
 * BERT's outputs at `[SU]` and `[OB]`: two rows for each sequence. `embedded` has a row for each token, padding included.
 * The last layer is worked out for the markers alone, which gives the same outputs for a sixth of the work.
 */
export function markerOutputs(shape: Shape, weights: Weights, embedded: tf.Tensor, sequences: Sequence[]): tf.Tensor {
  const { width, heads, layers } = shape;
  const [count, length] = [sequences.length, paddedLength(sequences)];
  const mask = paddingMask(sequences, length);
  const norm = layerNorm(shape.epsilon);
  const apply = (operation: typeof dense, part: string, rows: tf.Tensor) =>
    operation(rows, weights[`${part}.weight`]!, weights[`${part}.bias`]!);
  const byHead = (rows: tf.Tensor, axes = [0, 2, 1, 3]) =>
    tf.transpose(tf.reshape(rows, [count, -1, heads, width / heads]), axes);

  function attend(layer: number, asking: tf.Tensor, tokens: tf.Tensor): tf.Tensor {
    const queries = byHead(tf.mul(apply(dense, `${layer}.query`, asking), Math.sqrt(heads / width)));
    const keys = byHead(apply(dense, `${layer}.key`, tokens), [0, 2, 3, 1]);
    const values = byHead(apply(dense, `${layer}.value`, tokens));
    const found = product(tf.softmax(tf.add(product(queries, keys), mask)), values);
    return apply(dense, `${layer}.mix`, tf.reshape(tf.transpose(found, [0, 2, 1, 3]), [-1, width]));
  }

  const positions = tf.reshape(tf.slice(weights.positions!, 0, length), [1, -1]);
  const placed = tf.reshape(tf.add(tf.reshape(embedded, [count, -1]), positions), [-1, width]);
  let tokens = apply(norm, "embeddingNorm", placed);
  for (let layer = 0; layer < layers; layer++) {
    const asking = layer === layers - 1 ? atMarkers(tokens, sequences, length) : tokens;
    const attended = apply(norm, `${layer}.attentionNorm`, tf.add(asking, attend(layer, asking, tokens)));
    const fed = apply(dense, `${layer}.contract`, gelu(apply(dense, `${layer}.expand`, attended)));
    tokens = apply(norm, `${layer}.outputNorm`, tf.add(attended, fed));
  }
  return tokens;
}
