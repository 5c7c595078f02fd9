// A word's row holds what it offers as a dependent, then as a head. Each side is a pair part, then a match part.
// A word that is its own head is the root.
import { addProduct } from "./lanes";

/** The row of `distances` for an arc. Its rows run from `reach` words to the left to as many to the right. */
export function distanceRow(dependent: i32, head: i32, reach: i32): i32 {
  return max(-reach, min(reach, head - dependent)) + reach;
}

/** relu(dependent + head + distance) */
function pairFeature(dependent: v128, head: usize, distance: usize, at: i32): v128 {
  const sum = f32x4.add(f32x4.add(dependent, v128.load(head + at)), v128.load(distance + at));
  // As integers, negative floats are negative too, and this maximum is one instruction.
  return i32x4.max_s(sum, i32x4.splat(0));
}

/** The sums of four vectors' lanes, as one vector. */
function sumsOf(a: v128, b: v128, c: v128, d: v128): v128 {
  const low = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const high = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f32>(low, high, 0, 1, 4, 5), v128.shuffle<f32>(low, high, 2, 3, 6, 7));
}

/**
 * scores[dependent][head] = weights · pair features + dependent's match part · head's match part
 *
 * Heads are taken four at a time, so it reads up to three rows past the words and writes as many scores too many.
 */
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
    for (let head = 0; head < length; head += 4) {
      const head0 = words + head * stride + sideBytes,
        head1 = head0 + stride,
        head2 = head1 + stride,
        head3 = head2 + stride;
      const distance0 = distances + distanceRow(dependent, head, reach) * pairBytes,
        distance1 = distances + distanceRow(dependent, head + 1, reach) * pairBytes,
        distance2 = distances + distanceRow(dependent, head + 2, reach) * pairBytes,
        distance3 = distances + distanceRow(dependent, head + 3, reach) * pairBytes;
      let total0 = f32x4.splat(0),
        total1 = total0,
        total2 = total0,
        total3 = total0;
      let at = 0;
      do {
        const own = v128.load(asDependent + at);
        const weight = v128.load(weights + at);
        total0 = addProduct(total0, inline.always(pairFeature(own, head0, distance0, at)), weight);
        total1 = addProduct(total1, inline.always(pairFeature(own, head1, distance1, at)), weight);
        total2 = addProduct(total2, inline.always(pairFeature(own, head2, distance2, at)), weight);
        total3 = addProduct(total3, inline.always(pairFeature(own, head3, distance3, at)), weight);
        at += 16;
      } while (at < pairBytes);
      do {
        const own = v128.load(asDependent + at);
        total0 = addProduct(total0, own, v128.load(head0 + at));
        total1 = addProduct(total1, own, v128.load(head1 + at));
        total2 = addProduct(total2, own, v128.load(head2 + at));
        total3 = addProduct(total3, own, v128.load(head3 + at));
        at += 16;
      } while (at < sideBytes);
      v128.store(scores + (dependent * length + head) * 4, inline.always(sumsOf(total0, total1, total2, total3)));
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
      const feature = inline.always(pairFeature(v128.load(words + dependent * stride + at), asHead, distance, at));
      v128.store(features + dependent * pairBytes + at, feature);
    }
  }
}

export { pairFeature };
