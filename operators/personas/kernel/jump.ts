// A Metropolis–Hastings move on persona and topics together. Given its topics, a long character never leaves its persona.
import { countAppearance, countTuple, personaBytes, personas } from "./counts";
import { Appearance, Document } from "./document";
import { posterior } from "./likelihood";
import { prior } from "./prior";
import { draw, uniform } from "./random";
import { weigh } from "./summed-out";
import { drawTopic, predict } from "./topic-conditional";
import { at, put } from "./vectors";

/** A move must be reversible, so without this a character could not leave a persona that would never be proposed. */
const LEAST_PROPOSAL: f32 = 1e-4;

const proposal = memory.data(1024, 16);
let savedTuples: usize = 0;

export function reserveTuples(maxTuples: usize): void {
  savedTuples = heap.alloc(maxTuples << 2);
}

/** Counts the tuples in one by one. Returns the log of the state's probability over that of proposing it. */
function countIn(appearance: Appearance, drawTopics: bool): f64 {
  const persona = appearance.persona;
  let logRatio = Math.log(at(prior, persona) / at(proposal, persona));
  for (let tuple = appearance.tuples; tuple < appearance.tuplesEnd; tuple += 4) {
    logRatio += Mathf.log(drawTopics ? drawTopic(tuple, persona) : predict(load<u32>(tuple), persona));
    countTuple(load<u32>(tuple), persona, 1);
  }
  return logRatio;
}

/** Proposes a persona with the topics summed out, then each topic in turn. Neither depends on the present state. */
export function jump(document: Document, appearance: Appearance): void {
  const present = appearance.persona;
  countAppearance(appearance, -1);
  weigh(document, appearance);
  for (let persona = 0; persona < personas; persona++) put(proposal, persona, at(posterior, persona) + LEAST_PROPOSAL);
  const proposed = draw(proposal, personaBytes);
  if (proposed !== present) {
    const tupleBytes = appearance.tuplesEnd - appearance.tuples;
    const presentRatio = countIn(appearance, false);
    countAppearance(appearance, -1);
    memory.copy(savedTuples, appearance.tuples, tupleBytes);
    appearance.persona = proposed;
    if (Mathf.log(uniform()) < countIn(appearance, true) - presentRatio) return;
    countAppearance(appearance, -1);
    memory.copy(appearance.tuples, savedTuples, tupleBytes);
    appearance.persona = present;
  }
  countAppearance(appearance, 1);
}
