import {
  dialogueColumn,
  gamma,
  inverseTopicTotals,
  nu,
  personaTotals,
  smoothing,
  topicBytes,
  topics,
  topicsOfPersona,
  topicTotals,
  wordCounts,
  wordSmoothing,
} from "./counts";
import { DIALOGUE, inScript, roleOf } from "./document";
import { drawFromRunningSums, runningSums, uniform } from "./random";
import { at, sumOfLanes } from "./vectors";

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

/** weight(k) = (n[r,p,k] + ν_r) · (n[k,w] + γ) / (n[k,·] + V·γ). Leaves their running sums, and returns their total. */
export function weighTopics(personaRow: usize, wordRow: usize, role: i32): f32 {
  const nus = v128.load32_splat((<usize>role) << 2, smoothing);
  const gammas = v128.load32_splat(smoothing, 12);
  let sums = f32x4.splat(0);
  for (let lane: usize = 0, bytes = topicBytes; lane < bytes; lane += 16) {
    const phi = f32x4.mul(f32x4.add(v128.load(wordRow + lane), gammas), v128.load(lane, inverseTopicTotals));
    sums = f32x4.add(sums, f32x4.mul(f32x4.add(v128.load(personaRow + lane), nus), phi));
    v128.store(lane, sums, runningSums);
  }
  return sumOfLanes(sums);
}

/** The probability of a tuple's word under a persona, for a tuple that is not in the counts. */
export function predict(tuple: u32, persona: i32): f32 {
  const role = roleOf(tuple);
  const weight = weighTopics(topicsOfPersona(role, persona), wordCounts(tuple), role);
  const total = at(personaTotals(role), persona) + <f32>topics * nu(role);
  return (personaShare(tuple) * weight) / total + asDialogue(tuple);
}

/** Draws the topic of a tuple that is not in the counts, and returns what `predict` does. */
export function drawTopic(address: usize, persona: i32): f32 {
  const tuple = load<u32>(address);
  const probability = predict(tuple, persona);
  const topic = uniform() * probability < asDialogue(tuple) ? DIALOGUE : drawFromRunningSums(topicBytes);
  store<u32>(address, (tuple & ~0xff) | topic);
  return probability;
}
