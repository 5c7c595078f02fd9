import { crc32 } from "node:zlib";
import type { FeatureReader } from "../evidence/couple-tally.js";
import { type Evidence, type FeatureValues, Vocabulary } from "../evidence/features.js";
import { addRow } from "../tensors/row-table.js";
import { HEAD_WIDTH, HIDDEN, INVERSE_OUTPUT, type KindWeights, MANNER, OUTPUTS, ROW_WIDTH, WARMTH } from "./weights.js";

/** What the model makes of a couple, with the first as the subject. */
export interface Scores {
  /** By the order of `KINDS`. */
  logOdds: Float32Array;
  warmth: number;
  /** The same for the reversed pair. */
  symmetric: Float32Array;
  /** Negated for the reversed pair. */
  directed: Float32Array;
}

/**
 * Reads a couple's evidence without a tensor backend, so that answers never wait for one. `fit.ts` trains the same sums.
 *
 * With e₁ and e₂ the sums of the rows of each direction's features,
 *   h₁ = relu(e₁.own + e₂.other),  o₁ = e₁.outputs + h₁·head,  and likewise o₂.
 * The log odds of a kind are o₁[kind] + o₂[its inverse], so the two directions of a pair cannot disagree.
 */
export class KindModel implements FeatureReader {
  readonly vocabulary: Vocabulary;
  /** Differs between any two sets of weights. */
  readonly name: string;

  constructor(readonly weights: KindWeights) {
    this.vocabulary = new Vocabulary(weights.features);
    this.name = crc32(weights.rows).toString(16).padStart(8, "0");
  }

  idOf(feature: string): number | undefined {
    return this.vocabulary.idOf(feature);
  }

  addLeanings(id: number, scores: Float32Array): void {
    addRow(scores, 0, this.weights.rows, id * ROW_WIDTH, WARMTH, this.vocabulary.gainOf(id));
  }

  score(evidence: Evidence, hideTies = false): Scores {
    const [forward, backward] = this.vocabulary.inputOf(evidence, hideTies).map((side) => this.embed(side));
    const [first, second] = [this.outputs(forward!, backward!), this.outputs(backward!, forward!)];
    const both = first.subarray(0, OUTPUTS).map((value, output) => value + second[INVERSE_OUTPUT[output]!]!);
    const directedStart = OUTPUTS + MANNER.symmetric;
    return {
      logOdds: both.subarray(0, WARMTH),
      warmth: Math.tanh(both[WARMTH]!),
      symmetric: first.subarray(OUTPUTS, directedStart).map((value, axis) => value + second[OUTPUTS + axis]!),
      directed: first.subarray(directedStart).map((value, axis) => value - second[directedStart + axis]!),
    };
  }

  private embed({ ids, values }: FeatureValues): Float32Array {
    const sum = new Float32Array(ROW_WIDTH);
    const { rows } = this.weights;
    for (let term = 0; term < ids.length; term++)
      addRow(sum, 0, rows, ids[term]! * ROW_WIDTH, ROW_WIDTH, values[term]!);
    return sum;
  }

  private outputs(own: Float32Array, other: Float32Array): Float32Array {
    const outputs = new Float32Array(HEAD_WIDTH);
    outputs.set(own.subarray(0, OUTPUTS));
    for (let unit = 0; unit < HIDDEN; unit++) {
      const activity = own[OUTPUTS + unit]! + other[OUTPUTS + HIDDEN + unit]!;
      if (activity > 0) addRow(outputs, 0, this.weights.head, unit * HEAD_WIDTH, HEAD_WIDTH, activity);
    }
    return outputs;
  }
}
