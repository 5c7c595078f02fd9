// What is made of an embedding. Each is fitted to embeddings of characters that the weights behind them never saw.
import * as tf from "@tensorflow/tfjs-core";
import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from "ml-matrix";
import { total } from "../../operators/lists.js";
import { saturated, type Sum } from "../../operators/personas/encoder/evidence.js";
import type { EncoderWeights, NamedPersona } from "../../operators/personas/encoder/weights.js";
import { type Label, PERSONAS, SCALES, WIDTH } from "./labels.js";
import { matrixOf } from "./ridge.js";

const STEPS = 300;
/** A persona is read chiefly from the ratings and from its own column. The other personas' columns are mostly noise. */
const PENALTIES = { rating: 1e-3, ownColumn: 3e-3, otherColumn: 1e-2 };
const VECTOR_LENGTH = 24;
/** What a persona's share counts for in a vector, beside a rating. */
const PERSONA_EMPHASIS = 3;
/** The power of its variance by which an axis is divided, so that the first few do not decide alone. */
const WHITENING = 0.1;
const MANNER_AXES = 32;

export interface Embedded {
  label: Label;
  embedding: Float32Array;
  weight: number;
}

/** Multinomial logistic regression, so that the probabilities are those of being right about an unseen character. */
export function fitPersonas(examples: Embedded[]): NamedPersona[] {
  const embeddings = matrixOf(examples.map(({ embedding }) => saturated(embedding)));
  const deviations = tf.sqrt(tf.moments(embeddings, 0).variance);
  const inputs = tf.div(embeddings, deviations);
  const shares = tf.tensor2d(examples.map(({ label }) => label.target.slice(SCALES)));
  const emphasis = tf.tensor1d(examples.map(({ weight }) => weight));
  const byCell = (valueOf: (kind: keyof typeof PENALTIES) => number) =>
    Array.from({ length: WIDTH }, (_, column) =>
      PERSONAS.map((_, persona) =>
        valueOf(column < SCALES ? "rating" : column === SCALES + persona ? "ownColumn" : "otherColumn"),
      ),
    );
  const penalties = tf.tensor2d(byCell((kind) => PENALTIES[kind]));
  const ownColumns = tf.tensor2d(byCell((kind) => Number(kind === "ownColumn")));
  // All personas share one weight on their own column, free of penalty, so that the rare ones learn it from the rest.
  const shared = tf.variable(tf.scalar(0));
  const departures = tf.variable(tf.zeros([WIDTH, PERSONAS.length]));
  const weights = () => tf.add(departures, tf.mul(shared, ownColumns));
  const biases = tf.variable(tf.zeros([PERSONAS.length]));
  const optimiser = tf.train.adam(0.03);
  for (let step = 0; step < STEPS; step++) {
    optimiser.minimize(() => {
      const loss = tf.losses.softmaxCrossEntropy(shares, tf.add(tf.matMul(inputs, weights()), biases), emphasis);
      return tf.add(loss, tf.sum(tf.mul(penalties, tf.square(departures))));
    });
  }
  const rows = tf.div(tf.transpose(weights()), deviations).arraySync() as number[][];
  const bias = biases.dataSync();
  return PERSONAS.map(({ name, description }, index) => ({
    name,
    description,
    weights: rows[index]!,
    bias: bias[index]!,
  }));
}

const secondMoments = (rows: number[][]) => new Matrix(rows).transpose().mmul(new Matrix(rows)).div(rows.length);

/** The eigenvectors with the largest eigenvalues, as rows. */
function principalAxes(symmetric: Matrix, count: number): { axes: Matrix; variances: number[] } {
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true });
  const axes = new Matrix(eigenvectorMatrix.transpose().to2DArray().reverse().slice(0, count));
  return { axes, variances: realEigenvalues.toReversed().slice(0, count) };
}

export function fitVectorAxes(examples: Embedded[]): number[][] {
  const emphasis = Array.from({ length: WIDTH }, (_, column) => (column < SCALES ? 1 : PERSONA_EMPHASIS));
  const rows = examples.map(({ embedding }) => emphasis.map((factor, column) => factor * embedding[column]!));
  const { axes, variances } = principalAxes(secondMoments(rows), VECTOR_LENGTH);
  return axes
    .divColumnVector(variances.map((variance) => variance ** WHITENING))
    .mulRowVector(emphasis)
    .to2DArray();
}

/** Linear discriminant analysis of who is speaking, from each series' regulars and their sums in each episode. */
export function fitMannerAxes(series: Sum[][][]): Pick<EncoderWeights, "mannerAxes" | "mannerSpread"> {
  const meanOf = (sums: Sum[]) => {
    const size = total(sums, (sum) => sum.size);
    return Array.from({ length: WIDTH }, (_, column) => total(sums, ({ vector }) => vector[column]!) / size);
  };
  const within = series.flat().flatMap((episodes) => {
    const mean = meanOf(episodes);
    return episodes.map(({ size, vector }) =>
      mean.map((usual, column) => (vector[column]! - size * usual) / Math.sqrt(size)),
    );
  });
  const between = series.flatMap((regulars) => {
    const mean = meanOf(regulars.flat());
    return regulars.map((episodes) => meanOf(episodes).map((own, column) => own - mean[column]!));
  });
  const noise = secondMoments(within);
  // The personas' shares sum to one, so one direction has no variance but that of rounding.
  noise.add(Matrix.diag(noise.diag()).mul(0.02));
  const whitening = inverse(new CholeskyDecomposition(noise).lowerTriangularMatrix);
  const { axes, variances } = principalAxes(
    whitening.mmul(secondMoments(between)).mmul(whitening.transpose()),
    MANNER_AXES,
  );
  return { mannerAxes: axes.mmul(whitening).to2DArray(), mannerSpread: variances };
}
