import { dot } from "../../numbers.js";

export type Vector = ArrayLike<number>;

/** The zero vector stays as it is. */
export function unit(vector: Vector): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return new Float32Array(vector).map((value) => value / length);
}

export const cosine = (one: Vector, other: Vector): number =>
  dot(one, other) / (Math.sqrt(dot(one, one) * dot(other, other)) || 1);

export function weightedSum(vectors: readonly Vector[], weightOf: (index: number) => number): Float32Array {
  const sum = new Float32Array(vectors[0]?.length ?? 0);
  vectors.forEach((vector, index) => {
    const weight = weightOf(index);
    for (let axis = 0; axis < sum.length; axis++) sum[axis]! += weight * vector[axis]!;
  });
  return sum;
}

export const mean = (vectors: readonly Vector[]): Float32Array => weightedSum(vectors, () => 1 / vectors.length);
