import {
  countTuple,
  dialogueColumn,
  gamma,
  inverseTopicTotals,
  nu,
  personaTotals,
  topicBytes,
  topics,
  topicsOfPersona,
  topicTotals,
  wordCounts,
  wordSmoothing,
} from "./counts";
import { Appearance, DIALOGUE, inScript, roleOf, topicOf } from "./document";
import { draw, uniform } from "./random";
import { at, put, sumOfLanes } from "./vectors";

const topicWeights = memory.data(1024, 16);
let dialogueShare: f32 = 0;

export function setDialogueShare(share: f32): void {
  dialogueShare = share;
}

/** The chance that a tuple comes from its persona at all. */
export function personaShare(tuple: u32): f32 {
  return inScript(tuple) ? 1 - dialogueShare : 1;
}

/** The probability that a tuple is mere dialogue and has this word. */
export function asDialogue(tuple: u32): f32 {
  if (!inScript(tuple)) return 0;
  const column = dialogueColumn(roleOf(tuple));
  return (dialogueShare * (at(wordCounts(tuple), column) + gamma)) / (at(topicTotals, column) + wordSmoothing);
}

/** weight(k) = (n[r,p,k] + ν_r) · (n[k,w] + γ) / (n[k,·] + V·γ). Returns their sum. */
function weighTopics(personaRow: usize, wordRow: usize, topicPrior: f32): f32 {
  const nus = f32x4.splat(topicPrior);
  const gammas = f32x4.splat(gamma);
  let sums = f32x4.splat(0);
  for (let lane: usize = 0, bytes = topicBytes; lane < bytes; lane += 16) {
    const phi = f32x4.mul(f32x4.add(v128.load(wordRow + lane), gammas), v128.load(inverseTopicTotals + lane));
    const weight = f32x4.mul(f32x4.add(v128.load(personaRow + lane), nus), phi);
    v128.store(topicWeights + lane, weight);
    sums = f32x4.add(sums, weight);
  }
  return sumOfLanes(sums);
}

/** The probability of a tuple's word under a persona, for a tuple that is not in the counts. */
export function predict(tuple: u32, persona: i32): f32 {
  const role = roleOf(tuple);
  const weight = weighTopics(topicsOfPersona(role, persona), wordCounts(tuple), nu(role));
  const total = at(personaTotals(role), persona) + <f32>topics * nu(role);
  return (personaShare(tuple) * weight) / total + asDialogue(tuple);
}

/** Draws the topic of a tuple that is not in the counts, and returns what `predict` does. */
export function drawTopic(address: usize, persona: i32): f32 {
  const tuple = load<u32>(address);
  const probability = predict(tuple, persona);
  const topic = uniform() * probability < asDialogue(tuple) ? DIALOGUE : draw(topicWeights, topicBytes);
  store<u32>(address, (tuple & ~0xff) | topic);
  return probability;
}

/**
 * The same conditional for a counted tuple of a summary. It first decides whether the topic stays, correcting that one
 * weight for the tuple's own count, so that a tuple that stays writes to no table and the next need not wait for it.
 */
function redrawIfMoving(address: usize, persona: i32): void {
  const tuple = load<u32>(address);
  const topic = topicOf(tuple);
  const topicPrior = nu(roleOf(tuple));
  const personaRow = inline.always(topicsOfPersona(roleOf(tuple), persona));
  const wordRow = inline.always(wordCounts(tuple));
  const moving = inline.always(weighTopics(personaRow, wordRow, topicPrior)) - at(topicWeights, topic);
  const staying =
    ((at(personaRow, topic) - 1 + topicPrior) * (at(wordRow, topic) - 1 + gamma)) /
    (at(topicTotals, topic) - 1 + wordSmoothing);
  put(topicWeights, topic, 0);
  if (inline.always(uniform()) * (staying + moving) < staying) return;
  inline.always(countTuple(tuple, persona, -1));
  const moved = (tuple & ~0xff) | inline.always(draw(topicWeights, topicBytes));
  store<u32>(address, moved);
  inline.always(countTuple(moved, persona, 1));
}

export function topicStep(appearance: Appearance): void {
  const persona = appearance.persona;
  for (let tuple = appearance.tuples, end = appearance.tuplesEnd; tuple < end; tuple += 4) {
    if (inScript(load<u32>(tuple))) {
      countTuple(load<u32>(tuple), persona, -1);
      drawTopic(tuple, persona);
      countTuple(load<u32>(tuple), persona, 1);
    } else {
      redrawIfMoving(tuple, persona);
    }
  }
}
