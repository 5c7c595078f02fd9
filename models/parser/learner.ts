import { annotate } from "../../operators/parser/annotate.js";
import { batchesOf, Layout } from "../../operators/parser/layout.js";
import { Lexicon, type Spelling } from "../../operators/parser/lexicon.js";
import { Network } from "../../operators/parser/network.js";
import { wordAt, type Sentence, type Word } from "../../operators/parser/sentence.js";
import { networkMatrices, zeroWeights } from "../../operators/parser/weights.js";
import type { Description, Model, Weights } from "../../operators/parser/weights.js";
import { rowsOf, rowStart, type Matrix } from "../../operators/parser/workspace.js";
import { affineGradients, recurrentGradients } from "./gradients.js";
import { Losses } from "./losses.js";
import type { TrainingSpace } from "./training-space.js";

/** A word to learn from. The teacher reads `context` in place of the word's pretrained vector. */
export interface TrainingWord extends Word {
  context?: Float32Array;
  /** Shown as if it were not in the vocabulary. */
  disguised?: boolean;
}

const WEIGHT_DECAY = 0.03;
/** A row of the feature table is updated only when it is used, so it takes larger steps. */
const FEATURE_PACE = 4;
const NO_VOCABULARY = new Map<string, number>();

/** A network with all that is needed to improve it, a batch at a time. */
export class Learner {
  readonly model: Model;
  readonly gradients: Weights;
  readonly #means: Weights;
  readonly #squares: Weights;
  readonly #lexicon: Lexicon;
  readonly #spellings = new Map<string, Spelling>();
  readonly #usedFeatures = new Set<number>();

  constructor(
    private readonly space: TrainingSpace,
    description: Description,
    private readonly random: () => number,
  ) {
    const zeros = () => zeroWeights(space, { ...description, vocabulary: [] });
    this.model = { ...description, weights: zeroWeights(space, description) };
    [this.gradients, this.#means, this.#squares] = [zeros(), zeros(), zeros()];
    this.#lexicon = new Lexicon(space, this.model);
    for (const matrix of networkMatrices(this.model.weights)) {
      const limit = Math.sqrt(3 / Math.max(matrix.rows, description.shape.stateWidth));
      const values = space.values(matrix);
      values.set(values.map(() => (2 * random() - 1) * limit));
    }
  }

  /** Adds the gradients of a batch's loss, which it returns. */
  study(batch: TrainingWord[][], dropout: number): number {
    return this.space.scoped(() => {
      const { space, gradients } = this;
      const { weights, shape } = this.model;
      const network = new Network(space, this.model);
      const { layout, words, spellings, inputs } = this.#read(batch);
      let below = inputs;
      const passes = weights.layers.map((_, layer) => {
        const drop = this.#dropout(dropout);
        const input = drop(below);
        const trace = network.recur(layer, network.gates[layer]!(input), layout);
        below = trace.states;
        return { layer, drop, input, trace };
      });
      const dropTop = this.#dropout(dropout);
      const top = dropTop(space.gather(below, layout.stepRowOfWord));
      const { total, ofOutputs } = new Losses(space, network, gradients, network.outputs(top), layout, words);
      const ofTop = dropTop(affineGradients(space, weights.output, gradients.output, top, ofOutputs));
      let ofAbove = space.gather(ofTop, layout.wordOfStepRow);
      for (const { layer, drop, input, trace } of passes.toReversed()) {
        const [own, ofOwn] = [weights.layers[layer]!, gradients.layers[layer]!];
        recurrentGradients(space, own.recurrent, ofOwn.recurrent, trace, ofAbove, layout);
        const frozen = layer === 0 ? shape.vectorWidth : 0;
        const ofInput = affineGradients(space, own.input, ofOwn.input, input, trace.gates, frozen);
        ofAbove = drop(this.#widened(ofInput, frozen));
      }
      this.#addFeatureGradients(spellings, ofAbove);
      return total;
    });
  }

  /** Moves the weights against the gradients gathered since the last time. */
  update(rate: number): void {
    const copies = [this.model.weights, this.gradients, this.#means, this.#squares];
    const step = (matrices: Matrix[], pace: number, decay: number) => {
      const { rows, columns } = matrices[0]!;
      this.space.kernel.adamStep(...matrices.map(({ address }) => address), rows * columns, pace, decay);
    };
    const lists = copies.map(networkMatrices);
    for (const index of lists[0]!.keys()) {
      step(
        lists.map((list) => list[index]!),
        rate,
        WEIGHT_DECAY,
      );
    }
    for (const row of this.#usedFeatures) {
      step(
        copies.map(({ features }) => rowsOf(features, row, 1)),
        rate * FEATURE_PACE,
        WEIGHT_DECAY,
      );
    }
    this.#usedFeatures.clear();
  }

  /** Parses the words of some sentences afresh, in the same order. */
  predict(sentences: TrainingWord[][]): Sentence[] {
    const predicted = new Map<TrainingWord[], Sentence>();
    this.space.scoped(() => {
      const network = new Network(this.space, this.model);
      for (const batch of batchesOf(sentences, 500)) {
        for (const sentence of batch)
          predicted.set(
            sentence,
            sentence.map(({ text, start }) => wordAt(text, start)),
          );
        const words = batch.flatMap((sentence) => predicted.get(sentence)!);
        this.space.scoped(() => {
          const { layout, inputs } = this.#read(batch);
          annotate(network, network.gates[0]!(inputs), layout, words);
        });
      }
    });
    return sentences.map((sentence) => predicted.get(sentence)!);
  }

  #read(batch: TrainingWord[][]) {
    const layout = new Layout(batch.map((sentence) => sentence.length));
    const words = ([] as TrainingWord[]).concat(...batch);
    const inStepOrder = Array.from(layout.wordOfStepRow, (index) => words[index]!);
    const spellings = inStepOrder.map((word) => this.#spell(word));
    const inputs = this.#lexicon.embed(spellings);
    inStepOrder.forEach(({ context }, row) => context && this.space.floats.set(context, rowStart(inputs, row)));
    return { layout, words, spellings, inputs };
  }

  #spell({ text, disguised }: TrainingWord): Spelling {
    if (disguised) return this.#lexicon.spell(text, NO_VOCABULARY);
    if (!this.#spellings.has(text)) this.#spellings.set(text, this.#lexicon.spell(text));
    return this.#spellings.get(text)!;
  }

  /** One dropout mask, for a matrix on the way up and its gradient on the way down. */
  #dropout(share: number): (matrix: Matrix) => Matrix {
    const seed = (this.random() * 2 ** 32) | 0;
    return ({ address, rows, columns }) => {
      const dropped = this.space.matrix(rows, columns);
      this.space.kernel.dropOut(address, dropped.address, rows * columns, share, seed);
      return dropped;
    };
  }

  /** Puts zeros before each row, so that the matrix lines up with its dropout mask. */
  #widened(matrix: Matrix, zeros: number): Matrix {
    if (zeros === 0) return matrix;
    const wide = this.space.zeros(matrix.rows, zeros + matrix.columns);
    const tail = { ...wide, address: wide.address + zeros * 4 };
    for (let row = 0; row < matrix.rows; row++) this.space.copyRow(matrix, row, tail, row);
    return wide;
  }

  #addFeatureGradients(spellings: Spelling[], ofInputs: Matrix): void {
    const { floats } = this.space;
    const { vectorWidth, featureWidth } = this.model.shape;
    spellings.forEach(({ features }, row) => {
      const from = rowStart(ofInputs, row) + vectorWidth;
      for (const feature of features) {
        const to = rowStart(this.gradients.features, feature);
        for (let at = 0; at < featureWidth; at++) floats[to + at]! += floats[from + at]!;
        this.#usedFeatures.add(feature);
      }
    });
  }
}
