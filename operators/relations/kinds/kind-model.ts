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
  /** For each direction. They are reused, because making them takes as long as scoring a small couple. */
  private readonly sums = [new Float32Array(ROW_WIDTH), new Float32Array(ROW_WIDTH)] as const;
  private readonly heads = [new Float32Array(HEAD_WIDTH), new Float32Array(HEAD_WIDTH)] as const;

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
    const [forward, backward] = this.sums;
    const [first, second] = this.heads;
    this.vocabulary.inputOf(evidence, hideTies).forEach((side, index) => this.embed(side, this.sums[index]!));
    this.output(forward, backward, first);
    this.output(backward, forward, second);
    const both = (output: number) => Math.fround(first[output]! + second[INVERSE_OUTPUT[output]!]!);
    const directedStart = OUTPUTS + MANNER.symmetric;
    return {
      logOdds: first.slice(0, WARMTH).map((_, kind) => both(kind)),
      warmth: Math.tanh(both(WARMTH)),
      symmetric: first.slice(OUTPUTS, directedStart).map((value, axis) => value + second[OUTPUTS + axis]!),
      directed: first.slice(directedStart).map((value, axis) => value - second[directedStart + axis]!),
    };
  }

  private embed({ ids, values }: FeatureValues, sum: Float32Array): void {
    const { rows } = this.weights;
    sum.fill(0);
    for (let term = 0; term < ids.length; term++)
      addRow(sum, 0, rows, ids[term]! * ROW_WIDTH, ROW_WIDTH, values[term]!);
  }

  private output(own: Float32Array, other: Float32Array, outputs: Float32Array): void {
    outputs.fill(0);
    addRow(outputs, 0, own, 0, OUTPUTS, 1);
    for (let unit = 0; unit < HIDDEN; unit++) {
      const activity = own[OUTPUTS + unit]! + other[OUTPUTS + HIDDEN + unit]!;
      if (activity > 0) addRow(outputs, 0, this.weights.head, unit * HEAD_WIDTH, HEAD_WIDTH, activity);
    }
  }
}
