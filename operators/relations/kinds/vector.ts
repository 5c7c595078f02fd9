import { INVERSE_KIND, type KindName } from "../../../schemas/kinds.js";
import { dot } from "../../numbers.js";
import { unit } from "../pairs/vectors.js";
import type { Scores } from "./kind-model.js";
import { type Probabilities, UNDIRECTED_KINDS } from "./probabilities.js";
import { MANNER } from "./weights.js";

const DIRECTED_KINDS = UNDIRECTED_KINDS.filter((kind) => kind !== INVERSE_KIND[kind]);

/** How long each part of a vector is, before the whole is made a unit. */
const LENGTHS = { kinds: 1, warmth: 0.35, manner: 0.3, directedManner: 0.15 };

/** Where a vector's directed part begins. */
export const SYMMETRIC_LENGTH = UNDIRECTED_KINDS.length + 1 + MANNER.symmetric;

function limited(part: Float32Array, length: number): Float32Array {
  const norm = Math.max(1, Math.sqrt(dot(part, part)));
  return part.map((value) => (length * value) / norm);
}

/**
 * A unit vector. Its symmetric part holds the kinds, the warmth and the manner. Its directed part holds who is the
 * parent, the superior and the teacher, and the manner's own direction, and is negated for the reversed pair.
 */
export function vectorOf(probabilities: Probabilities, { warmth, symmetric, directed }: Scores): number[] {
  const both = (kind: KindName, sign: number) =>
    kind === INVERSE_KIND[kind]
      ? probabilities[kind]
      : Math.SQRT1_2 * (probabilities[kind] + sign * probabilities[INVERSE_KIND[kind]]);
  const scale = LENGTHS.kinds / (Math.hypot(...Object.values(probabilities)) || 1);
  return Array.from(
    unit([
      ...UNDIRECTED_KINDS.map((kind) => scale * both(kind, 1)),
      LENGTHS.warmth * warmth,
      ...limited(symmetric, LENGTHS.manner),
      ...DIRECTED_KINDS.map((kind) => scale * both(kind, -1)),
      ...limited(directed, LENGTHS.directedManner),
    ]),
  );
}

export const reversedVector = (vector: readonly number[]): number[] =>
  vector.map((value, axis) => (axis < SYMMETRIC_LENGTH ? value : -value));
