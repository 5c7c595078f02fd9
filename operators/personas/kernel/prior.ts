// What is expected of an appearance before its words are read.
import { padding, personaBytes, personas } from "./counts";
import { Appearance, Document, inScript } from "./document";
import { addScaled, at, fill, ones, put, raise, scale, sum } from "./vectors";

/** The share of a Newton step that one pass over the appearances takes. */
const STEP: f32 = 0.5;
/** No persona can then hold more than 1 / RESTRAINT times an even share of the appearances in scripts. */
const RESTRAINT: f32 = 0.2;
const LOG_PER_BIT: f32 = Mathf.LN2 / 8388608;

export const prior = memory.data(1024, 16);
const even = memory.data(1024, 16);
const bounds = memory.data<f32>([1e-9, 1e9]);

/** A row for each feature: exp(β), the same for the weights that β shrinks towards, then the uses behind each of those. */
export let featureTable: usize = 0;
let featureRows: usize = 0;
let regression = false;
let alpha: f32 = 0;
let ridge: f32 = 0;

export function makePrior(isRegression: bool, ridgePenalty: f32): void {
  regression = isRegression;
  ridge = ridgePenalty;
  featureTable = heap.alloc(0);
}

export function reserveFeatures(rows: usize): void {
  featureTable = heap.realloc(featureTable, rows * (2 * personaBytes + 16));
  for (; featureRows < rows; featureRows++) clearFeature(featureRows);
}

export function clearFeature(row: usize): void {
  const weights = featureTable + row * (2 * personaBytes + 16);
  fill(weights, f32x4.splat(1), 2 * personaBytes);
}

export function setAlpha(value: f32): void {
  alpha = value;
}

function weightsOf(feature: usize): usize {
  return featureTable + <usize>load<u32>(feature) * (2 * personaBytes + 16);
}

/** Multiplies the prior by up to four features' rows. The bounds keep any number of them within f32. */
function multiplyByFeatures(feature: usize, end: usize): void {
  const first = weightsOf(feature);
  const second = select<usize>(weightsOf(feature + 4), ones, feature + 4 < end);
  const third = select<usize>(weightsOf(feature + 8), ones, feature + 8 < end);
  const fourth = select<usize>(weightsOf(feature + 12), ones, feature + 12 < end);
  const least = v128.load32_splat(bounds, 0);
  const greatest = v128.load32_splat(bounds, 4);
  for (let lane: usize = 0, bytes = personaBytes; lane < bytes; lane += 16) {
    const upper = f32x4.mul(v128.load(first + lane), v128.load(second + lane));
    const lower = f32x4.mul(v128.load(third + lane), v128.load(fourth + lane));
    const factor = f32x4.mul(v128.load(lane, prior), f32x4.mul(upper, lower));
    v128.store(lane, f32x4.pmin(f32x4.pmax(factor, least), greatest), prior);
  }
}

function weighFeatures(appearance: Appearance): void {
  fill(prior, f32x4.splat(1), personaBytes);
  for (let feature = appearance.features, end = appearance.tuples; feature < end; feature += 16) {
    multiplyByFeatures(feature, end);
  }
  clearPadding();
}

function clearPadding(): void {
  const last = prior + personaBytes - 16;
  v128.store(last, v128.andnot(v128.load(last), padding()));
}

function multiplyByLean(lean: u64): void {
  for (; lean !== 0; lean >>= 16) {
    const persona = <i32>(lean & 0xff);
    const factor = reinterpret<f32>((127 + <i32>((lean >> 8) & 0xff)) << 23);
    put(prior, persona, at(prior, persona) * factor);
  }
}

/**
 * Dirichlet model: prior(p) ∝ n[d,p] + α, over the document's other appearances. Regression: prior(p) ∝ exp(m·β_p).
 * Either is multiplied by the appearance's lean, which is how speech and the rest of a series enter every draw.
 */
export function weighPrior(document: Document, appearance: Appearance): void {
  if (regression) inline.always(weighFeatures(appearance));
  else {
    fill(prior, f32x4.splat(alpha), personaBytes);
    for (let other = document.first; other !== document.end; other = other.next) {
      if (other !== appearance && other.persona >= 0) raise(prior, other.persona, 1);
    }
    clearPadding();
  }
  if (appearance.lean !== 0) multiplyByLean(appearance.lean);
}

/**
 * One gradient step of the L2-regularised logistic regression, for one feature.
 * Its rate is the inverse of its curvature, so that rare and common features converge in as many passes.
 * Keeping exp(β) spares every prior an exponential: a small step δ multiplies it by 1 + δ, and the difference of two
 * floats' bits is nearly proportional to that of their logarithms.
 */
function step(feature: usize, wanted: usize): void {
  const bytes = personaBytes;
  const weights = weightsOf(feature);
  const uses = at(weights + 2 * bytes, 0);
  const precision = ridge + at(weights + 2 * bytes, 1) / <f32>personas;
  const rate = f32x4.splat(STEP / max<f32>(1, uses / <f32>personas + precision));
  const shrinkage = f32x4.splat((precision / uses) * LOG_PER_BIT);
  for (let lane: usize = 0; lane < bytes; lane += 16) {
    const weight = v128.load(weights + lane);
    const pull = f32x4.mul(shrinkage, f32x4.convert_i32x4_s(i32x4.sub(v128.load(weights + bytes + lane), weight)));
    const gradient = f32x4.add(f32x4.sub(v128.load(wanted + lane), v128.load(prior + lane)), pull);
    v128.store(
      weights + lane,
      f32x4.add(weight, f32x4.mul(weight, f32x4.pmax(f32x4.mul(rate, gradient), f32x4.splat(-0.5)))),
    );
  }
}

/**
 * Scripts say little and say it alike, so a prior that followed them would gather them all into one persona. They move
 * only their own feature, the last, until (1 − RESTRAINT) · prior + RESTRAINT · posterior is even on average.
 */
function evenOut(appearance: Appearance, posterior: usize): void {
  const bytes = personaBytes;
  scale(prior, 1 - RESTRAINT, bytes);
  addScaled(prior, posterior, RESTRAINT, bytes);
  fill(even, f32x4.splat(1 / <f32>personas), bytes);
  v128.store(even + bytes - 16, v128.andnot(v128.load(even + bytes - 16), padding()));
  step(appearance.tuples - 4, even);
}

/** Moves the prior just weighed towards a posterior. */
export function learnPrior(appearance: Appearance, posterior: usize): void {
  if (!regression || appearance.tupleCount === 0 || appearance.featureCount === 0) return;
  // The weights learn what the metadata says alone, because that is how they are published.
  if (appearance.lean !== 0) weighFeatures(appearance);
  scale(prior, 1 / sum(prior, personaBytes), personaBytes);
  if (inScript(load<u32>(appearance.tuples))) return evenOut(appearance, posterior);
  for (let feature = appearance.features; feature < appearance.tuples; feature += 4)
    inline.always(step(feature, posterior));
}
