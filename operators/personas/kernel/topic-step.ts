// The topic step. Drawing each tuple straight from its conditional makes it wait for the counts that the one before
// wrote. So a run of tuples first draws candidates, all from the counts as they stood, and rejection sampling then makes
// each draw exact: a candidate stands with probability weight / (bound · stale weight), and else is drawn afresh.
import {
  countInTopic,
  countTuple,
  gamma,
  inverseTopicTotals,
  nu,
  personasOfTopic,
  smoothing,
  topicBytes,
  topicsOfPersona,
  wordCounts,
} from "./counts";
import { Appearance, inScript, roleOf, topicOf, wordOf } from "./document";
import { drawFromRunningSums, runningSums, uniform } from "./random";
import { drawTopic, weighTopics } from "./topic-conditional";
import { at } from "./vectors";

/** A longer run would loosen the bound. */
const RUN_BYTES: usize = 128;
const candidates = memory.data(<i32>RUN_BYTES, 16);
const staleWeights = memory.data(<i32>RUN_BYTES, 16);
/** (n[r,p,k] + ν_r) / (n[k,·] + V·γ) for each role: the part of a weight that a run's tuples share. */
const sharedWeights = memory.data(3 * 1024, 16);

function weighShared(persona: i32): void {
  const agent = topicsOfPersona(0, persona),
    agentPrior = v128.load32_splat(smoothing, 0);
  const patient = topicsOfPersona(1, persona),
    patientPrior = v128.load32_splat(smoothing, 4);
  const attribute = topicsOfPersona(2, persona),
    attributePrior = v128.load32_splat(smoothing, 8);
  for (let lane: usize = 0, bytes = topicBytes; lane < bytes; lane += 16) {
    const inverse = v128.load(lane, inverseTopicTotals);
    v128.store(lane, f32x4.mul(f32x4.add(v128.load(agent + lane), agentPrior), inverse), sharedWeights);
    v128.store(lane, f32x4.mul(f32x4.add(v128.load(patient + lane), patientPrior), inverse), sharedWeights + 1024);
    v128.store(lane, f32x4.mul(f32x4.add(v128.load(attribute + lane), attributePrior), inverse), sharedWeights + 2048);
  }
}

function drawCandidates(first: usize, end: usize): void {
  const gammas = v128.load32_splat(smoothing, 12);
  const bytes = topicBytes;
  for (let address = first; address < end; address += 4) {
    const tuple = load<u32>(address);
    const shared = sharedWeights + ((<usize>roleOf(tuple)) << 10);
    const wordRow = inline.always(wordCounts(tuple));
    let sums = f32x4.splat(0);
    // Two vectors a pass. One past the end has shared weights of zero.
    for (let lane: usize = 0; lane < bytes; lane += 32) {
      sums = f32x4.add(sums, f32x4.mul(v128.load(shared + lane), f32x4.add(v128.load(wordRow + lane), gammas)));
      v128.store(lane, sums, runningSums);
      sums = f32x4.add(sums, f32x4.mul(v128.load(shared + lane, 16), f32x4.add(v128.load(wordRow + lane, 16), gammas)));
      v128.store(lane, sums, runningSums + 16);
    }
    const topic = inline.always(drawFromRunningSums(bytes));
    store<i32>(address - first, topic, candidates);
    store<f32>(address - first, at(shared, topic) * (at(wordRow, topic) + gamma), staleWeights);
  }
}

/**
 * Taking out a tuple's own count only lowers a weight. Each earlier move raises two, and `bound` covers both: the topic
 * that it left has a smaller total, and the one that it joined a larger count. Tuples of one word lie together.
 */
function confirmCandidates(first: usize, end: usize, persona: i32): void {
  let bound: f32 = 1;
  let wordBound: f32 = 1;
  let lastWord = <usize>-1;
  for (let address = first; address < end; address += 4) {
    const tuple = load<u32>(address);
    const role = roleOf(tuple);
    const former = topicOf(tuple);
    const wordRow = inline.always(wordCounts(tuple));
    const personaRow = inline.always(topicsOfPersona(role, persona));
    const personaColumn = inline.always(personasOfTopic(role, 0)) + ((<usize>persona) << 2);
    inline.always(countInTopic(former, wordRow, personaRow, personaColumn, -1));

    let topic = load<i32>(address - first, candidates);
    const weight = (at(personaRow, topic) + nu(role)) * (at(wordRow, topic) + gamma) * at(inverseTopicTotals, topic);
    // Arithmetic in place of a branch that could not be predicted.
    wordBound = 1 + (wordBound - 1) * <f32>i32(wordOf(tuple) === lastWord);
    if (inline.always(uniform()) * bound * wordBound * load<f32>(address - first, staleWeights) >= weight) {
      weighTopics(personaRow, wordRow, role);
      topic = drawFromRunningSums(topicBytes);
    }

    const moved = <f32>i32(topic !== former);
    bound *= (1 + moved * at(inverseTopicTotals, former)) * (1 + moved / (at(personaRow, topic) + nu(role)));
    wordBound *= 1 + moved / (at(wordRow, topic) + gamma);
    lastWord = wordOf(tuple);
    inline.always(countInTopic(topic, wordRow, personaRow, personaColumn, 1));
    store<u32>(address, (tuple & ~0xff) | topic);
  }
}

export function topicStep(appearance: Appearance): void {
  const persona = appearance.persona;
  const end = appearance.tuplesEnd;
  let next = appearance.tuples;
  // A script's tuple may also be mere dialogue, which the bound does not cover.
  for (; next < end && inScript(load<u32>(next)); next += 4) {
    countTuple(load<u32>(next), persona, -1);
    drawTopic(next, persona);
    countTuple(load<u32>(next), persona, 1);
  }
  for (; next < end; next += RUN_BYTES) {
    weighShared(persona);
    drawCandidates(next, min(next + RUN_BYTES, end));
    confirmCandidates(next, min(next + RUN_BYTES, end), persona);
  }
}
