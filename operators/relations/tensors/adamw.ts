import * as tf from "@tensorflow/tfjs-core";
import { addRow, type Lookup, type RowTable, withRoom } from "./row-table.js";

// weight ← weight · (1 − rate · DECAY) − rate · m̂ / (√v̂ + EPSILON),
// where m̂ and v̂ are running means of the gradient and of its square, corrected for having started at zero.
const MEAN_KEPT = 0.9;
const SQUARE_KEPT = 0.999;
const EPSILON = 1e-8;
const DECAY = 0.01;

/** The corrections folded into the constants, which saves two passes over the weights. `step` counts from 1. */
function constantsAt(step: number, rate: number) {
  const squareCorrection = Math.sqrt(1 - SQUARE_KEPT ** step);
  const stride = (rate * squareCorrection) / (1 - MEAN_KEPT ** step);
  return { stride, epsilon: EPSILON * squareCorrection, shrink: 1 - rate * DECAY };
}

/** AdamW for one tensor. Biases and the scales of norms do not decay. */
export class TensorAdamW {
  private readonly mean: tf.Variable;
  private readonly square: tf.Variable;

  constructor(private readonly weight: tf.Variable) {
    const zeros = () => tf.tidy(() => tf.variable(tf.zerosLike(weight), false));
    [this.mean, this.square] = [zeros(), zeros()];
  }

  update(gradient: tf.Tensor, step: number, rate: number): void {
    const { weight, mean, square } = this;
    const { stride, epsilon, shrink } = constantsAt(step, rate);
    tf.tidy(() => {
      mean.assign(tf.add(tf.mul(mean, MEAN_KEPT), tf.mul(gradient, 1 - MEAN_KEPT)));
      square.assign(tf.add(tf.mul(square, SQUARE_KEPT), tf.mul(tf.square(gradient), 1 - SQUARE_KEPT)));
      const move = tf.mul(tf.div(mean, tf.add(tf.sqrt(square), epsilon)), stride);
      weight.assign(tf.sub(weight.rank > 1 ? tf.mul(weight, shrink) : weight, move));
    });
  }

  dispose(): void {
    tf.dispose([this.mean, this.square]);
  }
}

/** AdamW for a table. A row that a step does not use stays as it is, running means included. */
export class RowAdamW {
  private mean: Float32Array = new Float32Array();
  private square: Float32Array = new Float32Array();
  /** All zeros between steps. */
  private sum: Float32Array = new Float32Array();

  constructor(private readonly table: RowTable) {}

  /** `gradient` is that of the matrix which the lookup read. */
  update({ targets, ids, weights }: Lookup, gradient: Float32Array, step: number, rate: number): void {
    const starts = ids.map((id) => this.table.startOf(id));
    const { width, values } = this.table;
    const mean = (this.mean = withRoom(this.mean, values.length));
    const square = (this.square = withRoom(this.square, values.length));
    const sum = (this.sum = withRoom(this.sum, values.length));
    starts.forEach((start, term) => addRow(sum, start, gradient, targets[term]! * width, width, weights[term]!));

    const { stride, epsilon, shrink } = constantsAt(step, rate);
    for (const start of new Set(starts)) {
      for (let cell = start; cell < start + width; cell++) {
        const slope = sum[cell]!;
        sum[cell] = 0;
        mean[cell] = MEAN_KEPT * mean[cell]! + (1 - MEAN_KEPT) * slope;
        square[cell] = SQUARE_KEPT * square[cell]! + (1 - SQUARE_KEPT) * slope * slope;
        values[cell] = shrink * values[cell]! - (stride * mean[cell]!) / (Math.sqrt(square[cell]!) + epsilon);
      }
    }
  }
}
