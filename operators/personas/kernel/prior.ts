// What is expected of an appearance before its words are read.
import { personaBytes, personas } from "./counts";
import { Appearance, Document } from "./document";
import { addScaled, at, exponential, fill, put, raise, scale, sum } from "./vectors";

/** The share of a Newton step that one pass over the appearances takes. */
const STEP: f32 = 0.5;

export const prior = memory.data(1024, 16);
/** 1 for each persona, 0 in the padding. */
const isPersona = memory.data(1024, 16);

/** A row for each feature: its weights β, the weights that they shrink towards, then the uses behind each of those. */
export let featureTable: usize = 0;
let regression = false;
let alpha: f32 = 0;
let ridge: f32 = 0;

export function makePrior(isRegression: bool, ridgePenalty: f32): void {
  regression = isRegression;
  ridge = ridgePenalty;
  featureTable = heap.alloc(0);
  for (let persona = 0; persona < personas; persona++) put(isPersona, persona, 1);
}

export function reserveFeatures(rows: usize): void {
  featureTable = heap.realloc(featureTable, rows * (2 * personaBytes + 16));
}

export function setAlpha(value: f32): void {
  alpha = value;
}

function weightsOf(feature: usize): usize {
  return featureTable + <usize>load<u32>(feature) * (2 * personaBytes + 16);
}

/** Dirichlet model: prior(p) ∝ n[d,p] + α, over the document's other appearances. Regression: prior(p) ∝ exp(m·β_p). */
export function weighPrior(document: Document, appearance: Appearance): void {
  const bytes = personaBytes;
  fill(prior, f32x4.splat(0), bytes);
  if (regression) {
    for (let feature = appearance.features; feature < appearance.tuples; feature += 4) {
      inline.always(addScaled(prior, weightsOf(feature), 1, bytes));
    }
    for (let lane: usize = 0; lane < bytes; lane += 16) {
      v128.store(prior + lane, f32x4.mul(exponential(v128.load(prior + lane)), v128.load(isPersona + lane)));
    }
  } else {
    addScaled(prior, isPersona, alpha, bytes);
    for (let other = document.first; other !== document.end; other = other.next) {
      if (other !== appearance && other.persona >= 0) raise(prior, other.persona, 1);
    }
  }
  scale(prior, 1 / sum(prior, bytes), bytes);
}

/**
 * One gradient step of the L2-regularised logistic regression, from the prior just weighed towards a posterior.
 * A feature's rate is the inverse of its curvature, so that rare and common features converge in as many passes.
 */
export function learnPrior(appearance: Appearance, posterior: usize): void {
  if (!regression) return;
  const bytes = personaBytes;
  for (let feature = appearance.features; feature < appearance.tuples; feature += 4) {
    const weights = weightsOf(feature);
    const uses = at(weights + 2 * bytes, 0);
    const precision = ridge + (at(weights + 2 * bytes, 1) + uses * at(weights + 2 * bytes, 2)) / <f32>personas;
    const rate = f32x4.splat(STEP / max<f32>(1, uses / <f32>personas + precision));
    const shrinkage = f32x4.splat(precision / uses);
    for (let lane: usize = 0; lane < bytes; lane += 16) {
      const weight = v128.load(weights + lane);
      const pull = f32x4.mul(shrinkage, f32x4.sub(v128.load(weights + bytes + lane), weight));
      const gradient = f32x4.add(f32x4.sub(v128.load(posterior + lane), v128.load(prior + lane)), pull);
      v128.store(weights + lane, f32x4.add(weight, f32x4.mul(rate, gradient)));
    }
  }
}
