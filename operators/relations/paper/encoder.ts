import * as tf from "@tensorflow/tfjs-core";
import { noise, seededRandom } from "../../random.js";
import { Lookup, RowTable, type SavedRows } from "../tensors/row-table.js";
import type { BaseModel, Shape } from "./base-model.js";
import type { Preset } from "./presets.js";
import type { Sequence } from "./sequence.js";
import { markerOutputs, paddedLength, weightShapes, type Weights } from "./transformer.js";

const ADDED_TOKEN_DEVIATION = 0.02;

/** All that training has changed. The rest is in the base model. */
export interface SavedEncoder {
  weights: Record<string, Float32Array>;
  tokens: SavedRows;
}

/** The shape of the part of a base model that a preset keeps. */
export const keptShape = (shape: Shape, { layers }: Preset): Shape => ({
  ...shape,
  layers: Math.min(shape.layers, layers),
});

/** Turns sequences into relation vectors. It holds tensors, so it must be disposed of. */
export class Encoder {
  readonly weights: Record<string, tf.Variable> = {};
  readonly tokens: RowTable;
  private readonly shape: Shape;

  constructor(
    readonly base: BaseModel,
    readonly preset: Preset,
    saved?: SavedEncoder,
  ) {
    const { width } = (this.shape = keptShape(base.shape, preset));
    for (const [name, shape] of weightShapes(this.shape)) {
      this.weights[name] = tf.tidy(() =>
        tf.variable(tf.tensor(saved?.weights[name] ?? base.weight(name, shape), shape)),
      );
    }
    const token = (id: number) =>
      id < base.vocabulary.size ? base.token(id) : noise(width, ADDED_TOKEN_DEVIATION, seededRandom(id));
    this.tokens = new RowTable(width, token, saved?.tokens);
  }

  lookUp(sequences: Sequence[]): Lookup {
    const length = paddedLength(sequences);
    const lookup = new Lookup(sequences.length * length);
    sequences.forEach(({ ids }, row) => ids.forEach((id, position) => lookup.add(row * length + position, id)));
    return lookup;
  }

  /** The weights, and as `tokens` the matrix that the lookup reads. */
  inputs(lookup: Lookup): Weights {
    return { ...this.weights, tokens: tf.tensor(this.tokens.read(lookup), [lookup.rows, this.tokens.width]) };
  }

  /** A row for each sequence: the output at `[SU]` minus the output at `[OB]`. */
  read(inputs: Weights, sequences: Sequence[]): tf.Tensor {
    const markers = markerOutputs(this.shape, inputs, inputs.tokens!, sequences);
    const [subjects, objects] = tf.split(tf.reshape(markers, [sequences.length, -1]), 2, 1);
    return tf.sub(subjects!, objects!);
  }

  vectors(sequences: Sequence[]): tf.Tensor {
    return tf.tidy(() => this.read(this.inputs(this.lookUp(sequences)), sequences));
  }

  async save(): Promise<SavedEncoder> {
    const weights = Object.entries(this.weights).map(async ([name, weight]) => [name, await weight.data()]);
    return { weights: Object.fromEntries(await Promise.all(weights)), tokens: this.tokens.save() };
  }

  dispose(): void {
    tf.dispose(this.weights);
  }
}
