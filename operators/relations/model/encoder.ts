import * as tf from "@tensorflow/tfjs-core";
import type { Pair } from "../../../schemas/records.js";
import type { Random } from "../../random.js";
import { ANCHOR_WIDTH, AnchorHead, headWeights, SHARPNESS } from "./anchor-head.js";
import { Anchors } from "./anchors.js";
import { type BaseModel, randomEmbedding, type Shape } from "./base-model.js";
import { pairLoss } from "./losses.js";
import { phraseLookup, phraseTable } from "./phrases.js";
import type { Loss, Preset } from "./presets.js";
import { Lookup, RowTable, type SavedRows } from "./row-table.js";
import type { Sequence } from "./sequence.js";
import { markerOutputs, paddedLength, weightShapes, type Weights } from "./transformer.js";

/** All that training has changed. The rest is in the base model. */
export interface SavedEncoder {
  weights: Record<string, Float32Array>;
  tables: Record<string, SavedRows>;
  anchors: Pick<Anchors, "keys" | "shares">;
}

/** What a batch reads from each table, by the table's name. */
export type Lookups = Record<string, Lookup>;

/** The shape of the part of a base model that a preset keeps. */
export const keptShape = (shape: Shape, { layers }: Preset): Shape => ({
  ...shape,
  layers: Math.min(shape.layers, layers),
});

/** Turns sequences into relation vectors. It holds tensors, so it must be disposed of. */
export class Encoder {
  readonly weights: Record<string, tf.Variable> = {};
  readonly tables: Record<string, RowTable> = {};
  anchors: Anchors;
  private readonly shape: Shape;

  constructor(
    readonly base: BaseModel,
    readonly preset: Preset,
    saved?: SavedEncoder,
  ) {
    const { width, layers } = (this.shape = keptShape(base.shape, preset));
    const add = (name: string, shape: number[], initial: () => Float32Array) => {
      this.weights[name] = tf.tidy(() => tf.variable(tf.tensor(saved?.weights[name] ?? initial(), shape)));
    };
    for (const [name, shape] of weightShapes(this.shape)) add(name, shape, () => base.weight(name, shape));
    const token = (id: number) => (id < base.vocabulary.size ? base.token(id) : randomEmbedding(id, width));
    if (layers > 0) this.tables.tokens = new RowTable(width, token, saved?.tables.tokens);
    this.anchors = new Anchors(saved?.anchors.keys ?? [], saved?.anchors.shares);
    if (!preset.anchored) return;
    for (const [name, shape, values] of headWeights(layers > 0 ? width : null)) add(name, shape, () => values);
    this.tables.phrases = phraseTable(base, saved?.tables.phrases);
    this.tables.anchors = new RowTable(ANCHOR_WIDTH, (id) => randomEmbedding(id, ANCHOR_WIDTH), saved?.tables.anchors);
  }

  /** `random` is given in training. */
  lookUp(sequences: Sequence[], random?: Random): Lookups {
    const lookups: Lookups = {};
    if (this.tables.tokens) {
      const length = paddedLength(sequences);
      const tokens = (lookups.tokens = new Lookup(sequences.length * length));
      sequences.forEach(({ ids }, row) => ids.forEach((id, position) => tokens.add(row * length + position, id)));
    }
    if (this.preset.anchored) {
      lookups.phrases = phraseLookup(sequences, this.base, random);
      const anchors = (lookups.anchors = new Lookup(this.anchors.size));
      this.anchors.rowIds.forEach((id, row) => anchors.add(row, id));
    }
    return lookups;
  }

  /** The weights, and the matrices that the lookups read. */
  inputs(lookups: Lookups): Weights {
    const read = Object.entries(lookups).map(([name, lookup]) => {
      const table = this.tables[name]!;
      return [name, tf.tensor(table.read(lookup), [lookup.rows, table.width])];
    });
    return { ...this.weights, ...Object.fromEntries(read) };
  }

  /** A row for each sequence. */
  vectors(sequences: Sequence[]): tf.Tensor {
    return tf.tidy(() => {
      const read = this.read(this.inputs(this.lookUp(sequences)), sequences);
      return read instanceof AnchorHead ? read.vectors(this.anchors.shares, SHARPNESS) : read;
    });
  }

  /** `shares` are the anchors' meeting shares among the examples that the batch was drawn from. */
  loss(inputs: Weights, sequences: Sequence[], pairs: readonly Pair[], loss: Loss, shares: Float32Array): tf.Scalar {
    const read = this.read(inputs, sequences);
    if (!(read instanceof AnchorHead)) return pairLoss(read, pairs, loss);
    return tf.add(tf.mul(pairLoss(read.vectors(shares, 1), pairs, loss), 2), read.speakerLoss(pairs, shares));
  }

  async save(): Promise<SavedEncoder> {
    const weights = Object.entries(this.weights).map(async ([name, weight]) => [name, await weight.data()]);
    return {
      weights: Object.fromEntries(await Promise.all(weights)),
      tables: Object.fromEntries(Object.entries(this.tables).map(([name, table]) => [name, table.save()])),
      anchors: this.anchors,
    };
  }

  dispose(): void {
    tf.dispose(this.weights);
  }

  /** The head, or without one the paper's vectors: the output at `[SU]` minus the output at `[OB]`. */
  private read(inputs: Weights, sequences: Sequence[]): AnchorHead | tf.Tensor {
    const markers = inputs.tokens ? markerOutputs(this.shape, inputs, inputs.tokens, sequences) : null;
    if (this.preset.anchored) return new AnchorHead(this.anchors, inputs, inputs.anchors!, inputs.phrases!, markers);
    const [subjects, objects] = tf.split(tf.reshape(markers!, [sequences.length, -1]), 2, 1);
    return tf.sub(subjects!, objects!);
  }
}
