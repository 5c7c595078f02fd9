import type { Run } from "../../operators/parser/layout.js";
import { plainForm } from "../../operators/parser/lexicon.js";
import type { Sentence } from "../../operators/parser/sentence.js";
import { columnsOf, roundUp, rowsOf, rowStart, type Matrix } from "../../operators/parser/workspace.js";
import type { TrainingWord } from "./learner.js";
import type { Pretrained } from "./pretrained.js";
import type { TrainingSpace } from "./training-space.js";

export const CONTEXT_WIDTH = 768;
const HEAD_WIDTH = 64;
/** Of its six. The middle layers know the most about syntax, and the top ones would only cost time. */
const LAYERS = 4;
const PIECES_PER_WORD = 3;
/** A few of its dimensions are huge in every word, and would drown the others under dropout. */
const LARGEST_VALUE = 3;

/** Runs the frozen lower layers of DistilBERT, whose view of each word in its sentence is what the teacher reads. */
export class DistilBert {
  readonly embeddings: Matrix;
  readonly #positions: Matrix;
  readonly #normaliseEmbeddings;
  readonly #layers;
  readonly #pieces = new Map<string, number[]>();

  constructor(
    private readonly space: TrainingSpace,
    private readonly pretrained: Pretrained,
  ) {
    this.embeddings = this.#load("embeddings.word_embeddings.weight", CONTEXT_WIDTH);
    this.#positions = this.#load("embeddings.position_embeddings.weight", CONTEXT_WIDTH);
    this.#normaliseEmbeddings = this.#normaliser("embeddings.LayerNorm");
    this.#layers = Array.from({ length: LAYERS }, (_, index) => this.#layer(`transformer.layer.${index}`));
  }

  /** The same words, each with the mean state of its pieces as its context. */
  inContext(batch: Sentence[]): TrainingWord[][] {
    const ids: number[] = [];
    const add = (pieces: number[]): Run => ({ first: ids.push(...pieces) - pieces.length, count: pieces.length });
    const marked = batch.map((sentence) => {
      const { first } = add([this.pretrained.pieces.get("[CLS]")!]);
      const words = sentence.map(({ text }) => add(this.#piecesOf(text)));
      add([this.pretrained.pieces.get("[SEP]")!]);
      return { first, count: ids.length - first, words };
    });
    return this.space.scoped(() => {
      const states = this.space.gather(this.embeddings, ids);
      const positions = marked.flatMap(({ count }) => [...Array(count).keys()]);
      this.#normaliseEmbeddings(states, this.space.gather(this.#positions, positions));
      for (const layer of this.#layers) this.space.scoped(() => layer(states, marked));
      return batch.map((sentence, index) =>
        sentence.map((word, at) => ({ ...word, context: this.#mean(states, marked[index]!.words[at]!) })),
      );
    });
  }

  #piecesOf(text: string): number[] {
    if (!this.#pieces.has(text)) {
      const pieces = this.pretrained.piecesOf(plainForm(text));
      if (pieces.length === 0) pieces.push(this.pretrained.pieces.get("[UNK]")!);
      this.#pieces.set(text, pieces.toSpliced(PIECES_PER_WORD - 1, Math.max(0, pieces.length - PIECES_PER_WORD)));
    }
    return this.#pieces.get(text)!;
  }

  #mean(states: Matrix, { first, count }: Run): Float32Array {
    const mean = new Float32Array(CONTEXT_WIDTH);
    for (let row = first; row < first + count; row++) {
      const values = this.space.values(rowsOf(states, row, 1));
      for (let at = 0; at < CONTEXT_WIDTH; at++) {
        mean[at]! += Math.max(-LARGEST_VALUE, Math.min(LARGEST_VALUE, values[at]!)) / count;
      }
    }
    return mean;
  }

  #layer(name: string): (states: Matrix, sentences: Run[]) => void {
    const projections = ["q", "k", "v"].map((part) => this.#linear(`${name}.attention.${part}_lin`, CONTEXT_WIDTH));
    const mix = this.#linear(`${name}.attention.out_lin`, CONTEXT_WIDTH);
    const widen = this.#linear(`${name}.ffn.lin1`, CONTEXT_WIDTH);
    const narrow = this.#linear(`${name}.ffn.lin2`, 4 * CONTEXT_WIDTH);
    const afterAttention = this.#normaliser(`${name}.sa_layer_norm`);
    const afterFeedForward = this.#normaliser(`${name}.output_layer_norm`);
    return (states, sentences) => {
      // Attention reads keys and values 16 rows at a time, so the last sentence needs spare rows after it.
      const parts = projections.map((project) => project(states, this.space.zeros(states.rows + 16, CONTEXT_WIDTH)));
      const attended = this.space.zeros(states.rows, CONTEXT_WIDTH);
      for (const { first, count } of sentences) {
        for (let column = 0; column < CONTEXT_WIDTH; column += HEAD_WIDTH) {
          const head = (matrix: Matrix) => columnsOf(rowsOf(matrix, first, roundUp(count, 16)), column, HEAD_WIDTH);
          this.space.scoped(() => this.#attend(count, [...parts, attended].map(head)));
        }
      }
      afterAttention(states, mix(attended));
      const wide = widen(states);
      this.space.kernel.gelu(wide.address, wide.rows * wide.columns);
      afterFeedForward(states, narrow(wide));
    };
  }

  /** output += softmax(queries · keysᵀ / √width) · values, over the first `count` rows. */
  #attend(count: number, [queries, keys, values, output]: Matrix[]): void {
    const { space } = this;
    const { floats } = space;
    const shares = space.product(rowsOf(queries!, 0, count), space.transposed(keys!));
    for (let row = 0; row < count; row++) {
      const start = rowStart(shares, row);
      let total = 0;
      for (let at = start; at < start + count; at++) total += Math.exp(floats[at]! / Math.sqrt(HEAD_WIDTH));
      for (let at = start; at < start + count; at++) floats[at] = Math.exp(floats[at]! / Math.sqrt(HEAD_WIDTH)) / total;
      floats.fill(0, start + count, start + shares.columns);
    }
    space.multiply(shares, space.pack(values!), output!, output);
  }

  #load(name: string, columns: number): Matrix {
    const values = this.pretrained.tensor(name);
    const matrix = this.space.matrix(values.length / columns, columns);
    this.space.values(matrix).set(values);
    return matrix;
  }

  #linear(name: string, inputs: number): (input: Matrix, output?: Matrix) => Matrix {
    const weights = this.space.pack(this.space.transposed(this.#load(`${name}.weight`, inputs)));
    const bias = this.#load(`${name}.bias`, weights.columns);
    return (input, output) => this.space.multiply(input, weights, bias, output);
  }

  #normaliser(name: string): (states: Matrix, added: Matrix) => void {
    const [gain, bias] = ["weight", "bias"].map((part) => this.#load(`${name}.${part}`, CONTEXT_WIDTH).address);
    return (states, added) =>
      this.space.kernel.addAndNormalise(states.address, added.address, states.rows, CONTEXT_WIDTH, gain!, bias!);
  }
}
