import { hash } from "node:crypto";

const BITS = 64;

/** For each dimension, its sign in each hyperplane. Stored hashes depend on these, so they must never change. */
const signs: Int8Array[] = [];

function signsOf(dimension: number): Int8Array {
  return (signs[dimension] ??= Int8Array.from(hash("sha512", String(dimension), "buffer"), (byte) =>
    byte & 1 ? 1 : -1,
  ));
}

/**
 * Charikar's SimHash: the side of 64 hyperplanes on which a vector lies. Two hashes differ in about 64 θ / π bits for
 * an angle of θ. It is text, because a number cannot hold 64 bits, and "0" for an empty vector.
 */
export function simHash(vector: readonly number[]): string {
  const sides = new Float64Array(BITS);
  vector.forEach((value, dimension) => {
    const its = signsOf(dimension);
    for (let bit = 0; bit < BITS; bit++) sides[bit]! += value * its[bit]!;
  });
  return BigInt(`0b${sides.reduce((bits, side) => bits + (side > 0 ? 1 : 0), "")}`).toString();
}
