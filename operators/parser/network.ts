import type { Layout, Step } from "./layout.js";
import type { Model } from "./weights.js";
import { columnsOf, rowsOf, type Matrix, type Workspace } from "./workspace.js";

/** What one layer computed, in step order, with its two directions side by side. */
export interface LayerTrace {
  gates: Matrix;
  cells: Matrix;
  states: Matrix;
}

/** The function input · weights + bias, where the bias is the matrix's last row. */
export function affine(space: Workspace, matrix: Matrix): (input: Matrix, output?: Matrix) => Matrix {
  const packed = space.pack(rowsOf(matrix, 0, matrix.rows - 1));
  const bias = rowsOf(matrix, matrix.rows - 1, 1);
  return (input, output) => space.multiply(input, packed, bias, output);
}

/** The columns of one direction: 0 reads from left to right, 1 from right to left. */
export const directionOf = (matrix: Matrix, direction: number): Matrix =>
  columnsOf(matrix, (direction * matrix.columns) / 2, matrix.columns / 2);

export const addressOf = (matrix: Matrix, row: number): number => matrix.address + row * matrix.stride;

/** A bidirectional LSTM under a tagger and an arc scorer. Parsing and training share these steps. */
export class Network {
  /** For each layer, from its input to its gates. */
  readonly gates;
  /** From the top layer's states to the columns of `Weights.output`. */
  readonly outputs;
  /** From pair features to a score for each relation. */
  readonly relations;
  readonly #recurrent;

  constructor(
    readonly space: Workspace,
    readonly model: Model,
  ) {
    const { layers, output, relation } = model.weights;
    this.gates = layers.map(({ input }) => affine(space, input));
    this.outputs = affine(space, output);
    this.relations = affine(space, relation);
    this.#recurrent = layers.map(({ recurrent }) => recurrent.map((matrix) => space.pack(matrix)));
  }

  /** Runs a layer over its gates, which it overwrites. */
  recur(layer: number, gates: Matrix, layout: Layout): LayerTrace {
    const width = 2 * this.model.shape.stateWidth;
    const trace = { gates, cells: this.space.matrix(gates.rows, width), states: this.space.matrix(gates.rows, width) };
    layout.directions.forEach((steps, direction) => this.#sweep(layer, direction, steps, trace));
    return trace;
  }

  #sweep(layer: number, direction: number, steps: Step[], trace: LayerTrace): void {
    const gates = directionOf(trace.gates, direction);
    const cells = directionOf(trace.cells, direction);
    const states = directionOf(trace.states, direction);
    for (const { first, count, previous, carried } of steps) {
      const continuing = rowsOf(gates, first, carried);
      this.space.multiply(
        rowsOf(states, previous, carried),
        this.#recurrent[layer]![direction]!,
        continuing,
        continuing,
      );
      this.space.kernel.advanceCells(
        continuing.address,
        addressOf(cells, previous),
        addressOf(cells, first),
        addressOf(states, first),
        count,
        carried,
        states.columns,
      );
    }
  }

  /** The arguments with which every arc kernel starts, for the outputs of one sentence. */
  arcArguments(words: Matrix): number[] {
    const { shape, weights } = this.model;
    const { pairWidth, matchWidth, reach } = shape;
    return [words.address, words.stride, words.rows, pairWidth, matchWidth, weights.distances.address, reach];
  }

  /** A row for each dependent and a column for each head. */
  scoreArcs(words: Matrix): Matrix {
    // With room for what the kernel writes past the end.
    const scores = rowsOf(this.space.matrix(words.rows + 3, words.rows), 0, words.rows);
    this.space.kernel.scoreArcs(...this.arcArguments(words), this.model.weights.arc.address, scores.address);
    return scores;
  }

  /** The pair features of every word with its head. `heads` is a column of integers. */
  pairFeatures(outputs: Matrix, heads: Matrix, layout: Layout): Matrix {
    const features = this.space.matrix(outputs.rows, this.model.shape.pairWidth);
    for (const { first, count } of layout.sentences) {
      const words = this.arcArguments(rowsOf(outputs, first, count));
      this.space.kernel.pairFeatures(...words, addressOf(heads, first), addressOf(features, first));
    }
    return features;
  }
}
