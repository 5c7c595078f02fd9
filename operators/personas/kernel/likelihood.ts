// A product over an appearance's tuples, for every persona at once. It would underflow for a long character, so its
// binary exponents are moved into integers as it goes, which is exact and far cheaper than logarithms.
// Factors wait until there are four, which then share one pass over the personas.
import { padding, personaBytes } from "./counts";
import { prior } from "./prior";
import { fill, ones, put, scale, sum, sumOfLanes } from "./vectors";

export const posterior = memory.data(1024, 16);
const mantissas = memory.data(1024, 16);
const exponents = memory.data(1024, 16);
/** Four of: a row of numerators, a number to add to it, a row of denominators and a number to add to that. */
const waiting = memory.data(64, 16);
let waitingBytes: usize = 0;
let largestExponent = 0;
let evidence: f32 = 0;

export function beginProduct(): void {
  const bytes = personaBytes;
  fill(mantissas, f32x4.splat(1), bytes);
  fill(exponents, i32x4.splat(0), bytes);
  v128.store(exponents + bytes - 16, v128.and(i32x4.splat(-1 << 30), padding()));
}

/** Multiplies by (counts + countOffset) / (totals + totalOffset). */
export function multiplyBy(counts: usize, countOffset: f32 = 0, totals: usize = ones, totalOffset: f32 = 0): void {
  const place = waiting + waitingBytes;
  store<usize>(place, counts, 0);
  store<f32>(place, countOffset, 4);
  store<usize>(place, totals, 8);
  store<f32>(place, totalOffset, 12);
  waitingBytes = (waitingBytes + 16) & 63;
  if (waitingBytes === 0) multiplyWaiting();
}

function multiplyWaiting(): void {
  const above0 = load<usize>(waiting, 0),
    addAbove0 = v128.load32_splat(waiting, 4);
  const below0 = load<usize>(waiting, 8),
    addBelow0 = v128.load32_splat(waiting, 12);
  const above1 = load<usize>(waiting, 16),
    addAbove1 = v128.load32_splat(waiting, 20);
  const below1 = load<usize>(waiting, 24),
    addBelow1 = v128.load32_splat(waiting, 28);
  const above2 = load<usize>(waiting, 32),
    addAbove2 = v128.load32_splat(waiting, 36);
  const below2 = load<usize>(waiting, 40),
    addBelow2 = v128.load32_splat(waiting, 44);
  const above3 = load<usize>(waiting, 48),
    addAbove3 = v128.load32_splat(waiting, 52);
  const below3 = load<usize>(waiting, 56),
    addBelow3 = v128.load32_splat(waiting, 60);
  const one = v128.load(ones);
  for (let lane: usize = 0, bytes = personaBytes; lane < bytes; lane += 16) {
    const above = f32x4.mul(
      f32x4.mul(f32x4.add(v128.load(above0 + lane), addAbove0), f32x4.add(v128.load(above1 + lane), addAbove1)),
      f32x4.mul(f32x4.add(v128.load(above2 + lane), addAbove2), f32x4.add(v128.load(above3 + lane), addAbove3)),
    );
    const below = f32x4.mul(
      f32x4.mul(f32x4.add(v128.load(below0 + lane), addBelow0), f32x4.add(v128.load(below1 + lane), addBelow1)),
      f32x4.mul(f32x4.add(v128.load(below2 + lane), addBelow2), f32x4.add(v128.load(below3 + lane), addBelow3)),
    );
    const product = f32x4.mul(v128.load(lane, mantissas), f32x4.div(above, below));
    const exponent = i32x4.shr_s(i32x4.sub(product, one), 23);
    v128.store(lane, i32x4.add(v128.load(lane, exponents), exponent), exponents);
    v128.store(lane, i32x4.sub(product, i32x4.shl(exponent, 23)), mantissas);
  }
}

/** Sets one persona's product to fraction · 2^exponent, once all factors are in. */
export function replaceProduct(persona: i32, fraction: f64, exponent: i32): void {
  const bits = reinterpret<i64>(fraction);
  const shift = (bits >> 52) - 1023;
  while (waitingBytes !== 0) multiplyBy(ones);
  put(mantissas, persona, <f32>reinterpret<f64>(bits - (shift << 52)));
  store<i32>((<usize>persona) << 2, exponent + <i32>shift, exponents);
}

/** posterior ∝ prior · product. A persona 2^60 times less likely than the best gets 0, which keeps denormals out. */
export function endProduct(): void {
  const bytes = personaBytes;
  while (waitingBytes !== 0) multiplyBy(ones);
  let largest = v128.load(exponents);
  for (let lane: usize = 16; lane < bytes; lane += 16) largest = i32x4.max_s(largest, v128.load(lane, exponents));
  largest = i32x4.max_s(largest, v128.shuffle<i32>(largest, largest, 2, 3, 0, 1));
  largest = i32x4.max_s(largest, v128.shuffle<i32>(largest, largest, 1, 0, 3, 2));
  const least = i32x4.splat(-60);
  let sums = f32x4.splat(0);
  for (let lane: usize = 0; lane < bytes; lane += 16) {
    const gap = i32x4.sub(v128.load(lane, exponents), largest);
    const likelihood = v128.and(i32x4.add(v128.load(lane, mantissas), i32x4.shl(gap, 23)), i32x4.gt_s(gap, least));
    const weight = f32x4.mul(likelihood, v128.load(lane, prior));
    v128.store(lane, weight, posterior);
    sums = f32x4.add(sums, weight);
  }
  largestExponent = i32x4.extract_lane(largest, 0);
  evidence = sumOfLanes(sums);
}

/** Makes the posterior sum to 1, which a draw does not need. */
export function normalise(): void {
  scale(posterior, 1 / sum(posterior, personaBytes), personaBytes);
}

/** log Σ_p prior(p) · product(p), of the product last ended. */
export function logEvidence(): f64 {
  return Math.log(evidence / sum(prior, personaBytes)) + largestExponent * Math.LN2;
}
