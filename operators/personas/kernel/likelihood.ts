// A product over an appearance's tuples, for every persona at once. It would underflow for a long character, so its
// binary exponents are moved into integers as it goes, which is exact and far cheaper than logarithms.
import { personaBytes, personas } from "./counts";
import { prior } from "./prior";
import { fill, scale, sumOfLanes } from "./vectors";

export const posterior = memory.data(1024, 16);
const mantissas = memory.data(1024, 16);
const exponents = memory.data(1024, 16);
let factors = 0;
let largestExponent = 0;
let evidence: f32 = 0;

export function beginProduct(): void {
  fill(mantissas, f32x4.splat(1), personaBytes);
  fill(exponents, i32x4.splat(0), personaBytes);
  for (let padding = (<usize>personas) << 2; padding < personaBytes; padding += 4)
    store<i32>(exponents + padding, -1 << 30);
  factors = 0;
}

export function multiplyBy(row: usize): void {
  for (let lane: usize = 0, bytes = personaBytes; lane < bytes; lane += 16) {
    v128.store(mantissas + lane, f32x4.mul(v128.load(mantissas + lane), v128.load(row + lane)));
  }
  if ((++factors & 3) === 0) moveExponents();
}

/** Multiplies by (counts + countOffset) / (totals + totalOffset). */
export function multiplyByShare(counts: usize, countOffset: f32, totals: usize, totalOffset: f32): void {
  const above = f32x4.splat(countOffset);
  const below = f32x4.splat(totalOffset);
  for (let lane: usize = 0, bytes = personaBytes; lane < bytes; lane += 16) {
    const share = f32x4.div(f32x4.add(v128.load(counts + lane), above), f32x4.add(v128.load(totals + lane), below));
    v128.store(mantissas + lane, f32x4.mul(v128.load(mantissas + lane), share));
  }
  if ((++factors & 3) === 0) moveExponents();
}

function moveExponents(): void {
  const bias = i32x4.splat(127);
  for (let lane: usize = 0, bytes = personaBytes; lane < bytes; lane += 16) {
    const value = v128.load(mantissas + lane);
    const exponent = i32x4.sub(i32x4.shr_u(value, 23), bias);
    v128.store(exponents + lane, i32x4.add(v128.load(exponents + lane), exponent));
    v128.store(mantissas + lane, i32x4.sub(value, i32x4.shl(exponent, 23)));
  }
}

/** posterior ∝ prior · product. A persona 2^60 times less likely than the best gets 0, which keeps denormals out. */
export function endProduct(): void {
  const bytes = personaBytes;
  if ((factors & 3) !== 0) moveExponents();
  let largest = v128.load(exponents);
  for (let lane: usize = 16; lane < bytes; lane += 16) largest = i32x4.max_s(largest, v128.load(exponents + lane));
  largest = i32x4.max_s(largest, v128.shuffle<i32>(largest, largest, 2, 3, 0, 1));
  largest = i32x4.max_s(largest, v128.shuffle<i32>(largest, largest, 1, 0, 3, 2));
  const least = i32x4.splat(-60);
  let sums = f32x4.splat(0);
  for (let lane: usize = 0; lane < bytes; lane += 16) {
    const gap = i32x4.sub(v128.load(exponents + lane), largest);
    const likelihood = v128.and(i32x4.add(v128.load(mantissas + lane), i32x4.shl(gap, 23)), i32x4.gt_s(gap, least));
    const weight = f32x4.mul(likelihood, v128.load(prior + lane));
    v128.store(posterior + lane, weight);
    sums = f32x4.add(sums, weight);
  }
  largestExponent = i32x4.extract_lane(largest, 0);
  evidence = sumOfLanes(sums);
  scale(posterior, 1 / evidence, bytes);
}

/** log Σ_p prior(p) · product(p), of the product last ended. */
export function logEvidence(): f64 {
  return Math.log(evidence) + largestExponent * Math.LN2;
}
