import * as tf from "@tensorflow/tfjs-core";
import type { Pair } from "../../../schemas/records.js";
import { noise, seededRandom } from "../../random.js";
import type { Anchors } from "./anchors.js";
import { PHRASE_WIDTH } from "./phrases.js";
import { flipped, product } from "./tensor-ops.js";
import type { Weights } from "./transformer.js";

const FEATURES = 2 * PHRASE_WIDTH;
/** An anchor's row is what points to it as the subject, and then what points to it as the object. */
export const ANCHOR_WIDTH = 2 * FEATURES;
const VECTOR_WIDTH = 64;
/** Outside training, the belief about who speaks is raised to this power: a vague one would lie near no composite. */
export const SHARPNESS = 8;

/** The weights of the head, for markers of this width, or of none. */
export function headWeights(markerWidth: number | null): Array<[name: string, shape: number[], values: Float32Array]> {
  const code = noise(ANCHOR_WIDTH * VECTOR_WIDTH, 0.13, seededRandom(1));
  const weights: ReturnType<typeof headWeights> = [
    ["head.subjectCode", [ANCHOR_WIDTH, VECTOR_WIDTH], code],
    ["head.objectCode", [ANCHOR_WIDTH, VECTOR_WIDTH], code.slice()],
  ];
  if (markerWidth === null) return weights;
  return [...weights, ["head.markers", [2 * markerWidth, FEATURES], new Float32Array(2 * markerWidth * FEATURES)]];
}

/** The same values, but no gradient flows back through them. */
const detached = tf.customGrad((input) => ({
  value: tf.clone(input as tf.Tensor),
  gradFunc: (slope) => tf.zerosLike(slope),
}));

const rowSums = (rows: tf.Tensor) => tf.sum(rows, 1, true);

/**
 * Reads a batch as evidence of which anchors are talking:
 *
 *     P(A speaks and B answers) ∝ share(A, B) · exp(features · asSubject[A] + features · asObject[B])
 *
 * Each marker's output is then the expected code of its speaker, and the relation vector is their difference.
 * A difference of features alone would cancel what the two lines have in common, which is most of what marks a couple.
 */
export class AnchorHead {
  private readonly asSubject: tf.Tensor;
  private readonly asObject: tf.Tensor;

  /** `phrases` and `markers` have two rows for each bigram, and `rows` has one for each anchor. */
  constructor(
    private readonly anchors: Anchors,
    private readonly weights: Weights,
    private readonly rows: tf.Tensor,
    phrases: tf.Tensor,
    markers: tf.Tensor | null,
  ) {
    let features = tf.reshape(phrases, [-1, FEATURES]);
    if (markers) {
      // At their full length they would drown the phrases.
      const scaled = tf.div(tf.reshape(markers, [features.shape[0]!, -1]), 2 * markers.shape[1]!);
      features = tf.add(features, product(scaled, weights["head.markers"]!));
    }
    const scores = tf.split(rows, 2, 1).map((half) => product(features, flipped(half)));
    [this.asSubject, this.asObject] = [scores[0]!, scores[1]!];
  }

  /** The mean of −log P(the real speakers), less the part that training cannot change. */
  speakerLoss(pairs: readonly Pair[], shares: Float32Array): tf.Scalar {
    const { size } = this.anchors;
    const logs = [this.asSubject, this.asObject].map((scores) => tf.logSoftmax(scores));
    const [subjects, objects] = logs.map((each) => tf.exp(each));
    const evidence = rowSums(tf.mul(product(subjects!, tf.tensor(shares, [size, size])), objects!));
    const numbers = pairs.map((pair) => this.anchors.numbersOf(pair));
    const [subject, object] = logs.map((each, side) => {
      const truth = new Float32Array(pairs.length * size);
      numbers.forEach((both, row) => (truth[row * size + both[side]!] = 1));
      return rowSums(tf.mul(each, tf.tensor(truth, each.shape)));
    });
    return tf.mean(tf.sub(tf.log(tf.mul(evidence, size * size)), tf.add(subject!, object!)));
  }

  /** "Anyone else" is left out, so a pair of guests gets the vector of the anchors that they sound like. */
  vectors(shares: Float32Array, sharpness: number): tf.Tensor {
    const { size } = this.anchors;
    const known = size - 1;
    const [subjects, objects] = [this.asSubject, this.asObject].map((scores) =>
      tf.softmax(tf.mul(tf.slice(scores, [0, 0], [-1, known]), sharpness)),
    );
    const greatest = shares.reduce((sofar, share) => Math.max(sofar, share));
    // The floor keeps the sum below from vanishing when both lines point to anchors who never meet.
    const sharpened = shares.map((share) => Math.max((share / greatest) ** sharpness, 1e-20));
    const prior = tf.slice(tf.tensor(sharpened, [size, size]), [0, 0], [known, known]);
    const whoSpeaks = tf.mul(subjects!, product(objects!, flipped(prior)));
    const whoAnswers = tf.mul(objects!, product(subjects!, prior));

    const rows = tf.slice(this.rows, 0, known);
    const directions = detached(tf.div(rows, tf.sqrt(rowSums(tf.square(rows)))));
    const expected = (belief: tf.Tensor, code: string) =>
      product(tf.div(belief, rowSums(belief)), product(directions, this.weights[code]!));
    return tf.sub(expected(whoSpeaks, "head.subjectCode"), expected(whoAnswers, "head.objectCode"));
  }
}
