import { distanceRow, pairFeature } from "../../../operators/parser/kernel/arcs";
import { addProduct, tanh } from "../../../operators/parser/kernel/lanes";

function accumulate(address: usize, value: v128): void {
  v128.store(address, f32x4.add(v128.load(address), value));
}

function sigmoidSlope(output: v128): v128 {
  return f32x4.mul(output, f32x4.sub(f32x4.splat(1), output));
}

function tanhSlope(output: v128): v128 {
  return f32x4.sub(f32x4.splat(1), f32x4.mul(output, output));
}

/**
 * `advanceCells` in reverse: replaces the gates with their gradients. `carry` has a row for each sentence, holding
 * the gradient of this step's cell on the way in and of the previous step's on the way out.
 */
export function cellGradients(
  gates: usize,
  previous: usize,
  cells: usize,
  stateGradients: usize,
  carry: usize,
  rows: usize,
  carried: usize,
  width: usize,
): void {
  const bytes = width * 4;
  for (let row: usize = 0; row < rows; row++) {
    for (let at: usize = 0; at < bytes; at += 16) {
      const gate = gates + row * bytes * 6 + at;
      const offset = row * bytes * 2 + at;
      const keep = v128.load(gate);
      const candidate = v128.load(gate + bytes);
      const show = v128.load(gate + bytes * 2);
      const before = row < carried ? v128.load(previous + offset) : f32x4.splat(0);
      const shown = inline.always(tanh(v128.load(cells + offset)));
      const ofState = v128.load(stateGradients + offset);
      const ofCell = addProduct(v128.load(carry + offset), f32x4.mul(ofState, show), tanhSlope(shown));
      const kept = f32x4.mul(ofCell, keep);
      v128.store(gate, f32x4.mul(f32x4.mul(ofCell, f32x4.sub(before, candidate)), sigmoidSlope(keep)));
      v128.store(gate + bytes, f32x4.mul(f32x4.sub(ofCell, kept), tanhSlope(candidate)));
      v128.store(gate + bytes * 2, f32x4.mul(f32x4.mul(ofState, shown), sigmoidSlope(show)));
      v128.store(carry + offset, kept);
    }
  }
}

/** `scoreArcs` and `pairFeatures` in reverse. Adds to the last three arguments. */
export function arcGradients(
  words: usize,
  stride: i32,
  length: i32,
  pairWidth: i32,
  matchWidth: i32,
  distances: usize,
  reach: i32,
  weights: usize,
  heads: usize,
  ofScores: usize,
  ofFeatures: usize,
  ofWords: usize,
  ofDistances: usize,
  ofWeights: usize,
): void {
  const pairBytes = pairWidth * 4;
  const sideBytes = pairBytes + matchWidth * 4;
  for (let dependent = 0; dependent < length; dependent++) {
    for (let head = 0; head < length; head++) {
      const isRight = head === load<i32>(heads + dependent * 4);
      const slope = load<f32>(ofScores + (dependent * length + head) * 4);
      if (!isRight && slope === 0) continue;
      const ofScore = f32x4.splat(slope);
      const asDependent = dependent * stride;
      const asHead = head * stride + sideBytes;
      const distance = distanceRow(dependent, head, reach) * pairBytes;
      for (let at = 0; at < pairBytes; at += 16) {
        const feature = inline.always(
          pairFeature(v128.load(words + asDependent + at), words + asHead, distances + distance, at),
        );
        const ofRelation = isRight ? v128.load(ofFeatures + dependent * pairBytes + at) : f32x4.splat(0);
        const isActive = f32x4.gt(feature, f32x4.splat(0));
        const ofSum = v128.and(isActive, addProduct(ofRelation, ofScore, v128.load(weights + at)));
        accumulate(ofWeights + at, f32x4.mul(ofScore, feature));
        accumulate(ofWords + asDependent + at, ofSum);
        accumulate(ofWords + asHead + at, ofSum);
        accumulate(ofDistances + distance + at, ofSum);
      }
      for (let at = pairBytes; at < sideBytes; at += 16) {
        accumulate(ofWords + asDependent + at, f32x4.mul(ofScore, v128.load(words + asHead + at)));
        accumulate(ofWords + asHead + at, f32x4.mul(ofScore, v128.load(words + asDependent + at)));
      }
    }
  }
}
