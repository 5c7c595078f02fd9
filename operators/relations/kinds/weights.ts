import { gunzipSync, gzipSync } from "node:zlib";
import { INVERSE_KIND, KINDS } from "../../../schemas/kinds.js";

/** A score for each kind, and then warmth. */
export const OUTPUTS = KINDS.length + 1;
export const WARMTH = KINDS.length;
export const HIDDEN = 16;
/** A feature's row: what it adds to the outputs, to its own side's hidden units, and to the other side's. */
export const ROW_WIDTH = OUTPUTS + 2 * HIDDEN;
/** The numbers of a vector that say what a relationship is like within its kind. */
export const MANNER = { symmetric: 8, directed: 4 };
/** A hidden unit's row: what it adds to the outputs, and to the two parts of the manner. */
export const HEAD_WIDTH = OUTPUTS + MANNER.symmetric + MANNER.directed;

/** For each output, the one that it is for the reversed pair. */
export const INVERSE_OUTPUT = [...KINDS.map((kind) => KINDS.indexOf(INVERSE_KIND[kind])), WARMTH];

export interface KindWeights {
  features: string[];
  rows: Float32Array;
  head: Float32Array;
}

/** Weights are stored as whole multiples of this, in 16 bits. */
const STEP = 1 / 1024;

/** The features as a line of JSON, then the rows and the head. */
export function encodeWeights({ features, rows, head }: KindWeights): Buffer {
  const steps = Int16Array.from([...rows, ...head], (weight) => Math.round(weight / STEP));
  return gzipSync(Buffer.concat([Buffer.from(`${JSON.stringify(features)}\n`), new Uint8Array(steps.buffer)]));
}

export function decodeWeights(bytes: Uint8Array): KindWeights {
  const plain = gunzipSync(bytes);
  const lineEnd = plain.indexOf("\n");
  const features = JSON.parse(plain.toString("utf8", 0, lineEnd)) as string[];
  const weights = new Float32Array(new Int16Array(new Uint8Array(plain.subarray(lineEnd + 1)).buffer));
  for (let cell = 0; cell < weights.length; cell++) weights[cell]! *= STEP;
  const rowsEnd = features.length * ROW_WIDTH;
  return { features, rows: weights.subarray(0, rowsEnd), head: weights.subarray(rowsEnd) };
}
