// A word's row holds what it offers as a dependent, then as a head. Each side is a pair part, then a match part.
// A word that is its own head is the root.
import { addProduct, sumOfLanes } from "./lanes";

/** The row of `distances` for an arc. Its rows run from `reach` words to the left to as many to the right. */
export function distanceRow(dependent: i32, head: i32, reach: i32): i32 {
  return max(-reach, min(reach, head - dependent)) + reach;
}

/** relu(dependent + head + distance) */
function pairFeature(dependent: usize, head: usize, distance: usize, at: i32): v128 {
  const sum = f32x4.add(f32x4.add(v128.load(dependent + at), v128.load(head + at)), v128.load(distance + at));
  // As integers, negative floats are negative too, and this maximum is one instruction.
  return i32x4.max_s(sum, i32x4.splat(0));
}

/** scores[dependent][head] = weights · pair features + dependent's match part · head's match part */
export function scoreArcs(
  words: usize,
  stride: i32,
  length: i32,
  pairWidth: i32,
  matchWidth: i32,
  distances: usize,
  reach: i32,
  weights: usize,
  scores: usize,
): void {
  const pairBytes = pairWidth * 4;
  const sideBytes = pairBytes + matchWidth * 4;
  for (let dependent = 0; dependent < length; dependent++) {
    const asDependent = words + dependent * stride;
    for (let head = 0; head < length; head++) {
      const asHead = words + head * stride + sideBytes;
      const distance = distances + distanceRow(dependent, head, reach) * pairBytes;
      let total = f32x4.splat(0);
      for (let at = 0; at < pairBytes; at += 16) {
        total = addProduct(
          total,
          inline.always(pairFeature(asDependent, asHead, distance, at)),
          v128.load(weights + at),
        );
      }
      for (let at = pairBytes; at < sideBytes; at += 16) {
        total = addProduct(total, v128.load(asDependent + at), v128.load(asHead + at));
      }
      store<f32>(scores + (dependent * length + head) * 4, sumOfLanes(total));
    }
  }
}

/** The pair features of each word with its head, from which the relation is told. */
export function pairFeatures(
  words: usize,
  stride: i32,
  length: i32,
  pairWidth: i32,
  matchWidth: i32,
  distances: usize,
  reach: i32,
  heads: usize,
  features: usize,
): void {
  const pairBytes = pairWidth * 4;
  for (let dependent = 0; dependent < length; dependent++) {
    const head = load<i32>(heads + dependent * 4);
    const asHead = words + head * stride + pairBytes + matchWidth * 4;
    const distance = distances + distanceRow(dependent, head, reach) * pairBytes;
    for (let at = 0; at < pairBytes; at += 16) {
      const feature = inline.always(pairFeature(words + dependent * stride, asHead, distance, at));
      v128.store(features + dependent * pairBytes + at, feature);
    }
  }
}

export { pairFeature };
