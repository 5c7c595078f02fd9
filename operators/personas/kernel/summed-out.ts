// The persona of an appearance with its topics summed out.
import {
  gamma,
  inverseTopicTotals,
  nu,
  personaBytes,
  personas,
  personasOfTopic,
  personaTotals,
  topicBytes,
  topics,
  wordCounts,
} from "./counts";
import { Appearance, Document, roleOf } from "./document";
import { beginProduct, endProduct, multiplyBy, normalise } from "./likelihood";
import { weighPrior } from "./prior";
import { asDialogue, personaShare } from "./topic-conditional";
import { at, blend } from "./vectors";

/** φ[k,w] for the word last given to `emit`. */
export const phi = memory.data(1024, 16);
/** For each tuple of the appearance last weighed, its probability under every persona. */
let emissions: usize = 0;

export function reserveEmissions(maxTuples: usize): void {
  emissions = heap.alloc(maxTuples * personaBytes);
}

export function weighWord(tuple: u32): void {
  const counts = wordCounts(tuple);
  const gammas = f32x4.splat(gamma);
  for (let lane: usize = 0; lane < topicBytes; lane += 16) {
    v128.store(
      phi + lane,
      f32x4.mul(f32x4.add(v128.load(counts + lane), gammas), v128.load(inverseTopicTotals + lane)),
    );
  }
}

/** emission(p) = Σ_k ψ[r,p,k] · φ[k,w], mixed in a script with the word's probability as dialogue. */
export function emit(tuple: u32, emission: usize): void {
  const role = roleOf(tuple);
  weighWord(tuple);
  blend(emission, personasOfTopic(role, 0), personaBytes, phi, topicBytes, nu(role));
  const share = f32x4.splat(personaShare(tuple));
  const dialogue = f32x4.splat(asDialogue(tuple));
  const smoothing = f32x4.splat(<f32>topics * nu(role));
  for (let lane: usize = 0; lane < personaBytes; lane += 16) {
    const own = f32x4.div(v128.load(emission + lane), f32x4.add(v128.load(personaTotals(role) + lane), smoothing));
    v128.store(emission + lane, f32x4.add(f32x4.mul(share, own), dialogue));
  }
}

/** P(p) ∝ prior(p) · Π_j emission_j(p), for an appearance that is not in the counts. */
export function weigh(document: Document, appearance: Appearance): void {
  weighPrior(document, appearance);
  beginProduct();
  for (let tuple = appearance.tuples, emission = emissions; tuple < appearance.tuplesEnd; tuple += 4) {
    emit(load<u32>(tuple), emission);
    multiplyBy(emission);
    emission += personaBytes;
  }
  endProduct();
  normalise();
}

/** In bits, how much less likely a tuple of the appearance last weighed is under one persona than on average. */
export function surprise(tuple: usize, persona: i32): f32 {
  const emission = emissions + tuple * personaBytes;
  let sum: f32 = 0;
  for (let other = 0; other < personas; other++) sum += at(emission, other);
  return Mathf.log2(sum / <f32>personas / at(emission, persona));
}
