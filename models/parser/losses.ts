import type { Layout } from "../../operators/parser/layout.js";
import { addressOf, type Network } from "../../operators/parser/network.js";
import type { Word } from "../../operators/parser/sentence.js";
import { personColumn, type Weights } from "../../operators/parser/weights.js";
import { rowsOf, rowStart, type Matrix } from "../../operators/parser/workspace.js";
import { affineGradients } from "./gradients.js";
import type { TrainingSpace } from "./training-space.js";

/** A small network must choose what to be good at: the arcs that become tuples count most, and punctuation least. */
function importanceOf({ relation }: Word): number {
  if (relation === "punct") return 0.3;
  return /^(nsubj|obj|iobj|obl|nmod$|conj|appos)/.test(relation) ? 1.6 : 1;
}

const PERSON_IMPORTANCE = 0.7;
/** Most scores are this far below the best. They are left out before normalising: a gradient must sum to zero. */
const NEGLIGIBLE = -8;

/** Writes the gradient of the cross-entropy over the scores at `from` to `to`, and returns the loss. */
function crossEntropy(floats: Float32Array, from: number, to: number, count: number, right: number, weight: number) {
  let largest = -Infinity;
  for (let at = 0; at < count; at++) if (floats[from + at]! > largest) largest = floats[from + at]!;
  const rightScore = floats[from + right]! - largest;
  let total = 0;
  for (let at = 0; at < count; at++) {
    const score = floats[from + at]! - largest;
    total += floats[to + at] = score < NEGLIGIBLE ? 0 : Math.exp(score);
  }
  const scale = weight / total;
  for (let at = 0; at < count; at++) floats[to + at]! *= scale;
  floats[to + right]! -= weight;
  return weight * (Math.log(total) - rightScore);
}

/** The losses of a batch's tags, persons, relations and heads, with their gradients. */
export class Losses {
  readonly ofOutputs: Matrix;
  total = 0;

  constructor(
    private readonly space: TrainingSpace,
    private readonly network: Network,
    private readonly gradients: Weights,
    private readonly outputs: Matrix,
    private readonly layout: Layout,
    private readonly words: Word[],
  ) {
    this.ofOutputs = space.zeros(outputs.rows, outputs.columns);
    const heads = space.matrix(words.length, 1);
    for (const { first, count } of layout.sentences) {
      const indices = words.slice(first, first + count).map(({ head }, index) => (head < 0 ? index : head));
      space.integers.set(indices, rowStart(heads, first));
    }
    this.#addTagsAndPersons();
    this.#addHeads(heads, this.#addRelations(heads));
  }

  #addTagsAndPersons(): void {
    const { floats } = this.space;
    const { shape, tags } = this.network.model;
    this.words.forEach(({ tag, fineTag, person }, row) => {
      const from = rowStart(this.outputs, row) + personColumn(shape);
      const to = rowStart(this.ofOutputs, row) + personColumn(shape);
      if (!Number.isNaN(person)) floats[to] = PERSON_IMPORTANCE * (1 / (1 + Math.exp(-floats[from]!)) - person);
      const right = tags.findIndex((pair) => pair[1] === fineTag && pair[0] === tag);
      if (right >= 0) this.total += crossEntropy(floats, from + 1, to + 1, tags.length, right, 1);
    });
  }

  /** Returns the gradient of the pair features. */
  #addRelations(heads: Matrix): Matrix {
    const { space, network } = this;
    const { relations, weights } = network.model;
    const features = network.pairFeatures(this.outputs, heads, this.layout);
    const scores = network.relations(features);
    const ofScores = space.zeros(scores.rows, scores.columns);
    this.words.forEach((word, row) => {
      const right = relations.indexOf(word.relation);
      if (right < 0) return;
      const [from, to] = [rowStart(scores, row), rowStart(ofScores, row)];
      this.total += crossEntropy(space.floats, from, to, relations.length, right, importanceOf(word));
    });
    return affineGradients(space, weights.relation, this.gradients.relation, features, ofScores);
  }

  #addHeads(heads: Matrix, ofFeatures: Matrix): void {
    const { space, network, gradients } = this;
    for (const { first, count } of this.layout.sentences) {
      const sentence = rowsOf(this.outputs, first, count);
      const scores = network.scoreArcs(sentence);
      for (let index = 0; index < count; index++) {
        const right = space.integers[rowStart(heads, first + index)]!;
        const start = rowStart(scores, index);
        this.total += crossEntropy(space.floats, start, start, count, right, importanceOf(this.words[first + index]!));
      }
      space.kernel.arcGradients(
        ...network.arcArguments(sentence),
        network.model.weights.arc.address,
        addressOf(heads, first),
        scores.address,
        addressOf(ofFeatures, first),
        addressOf(this.ofOutputs, first),
        gradients.distances.address,
        gradients.arc.address,
      );
    }
  }
}
