// The persona sampler's inner loops, in AssemblyScript. `../sampler/kernel-instance.ts` types what this file exports.
import { countAppearance, countTuple, makeTables, personaBytes } from "./counts";
import { Appearance, Document } from "./document";
import { jump, reserveTuples } from "./jump";
import { normalise, posterior } from "./likelihood";
import { personaStep } from "./persona-step";
import { learnPrior, makePrior } from "./prior";
import { draw, seed, uniform } from "./random";
import { reserveEmissions, weigh } from "./summed-out";
import { drawTopic, setDialogueShare } from "./topic-conditional";
import { topicStep } from "./topic-step";

export {
  countDocument,
  deriveTotals,
  personaTable,
  reserveWords,
  setSmoothing,
  topicTotals,
  wordTable,
} from "./counts";
export { addTerm, beginExpectation, reserveTerms, expect, maximise } from "./expectation";
export { logEvidence, posterior } from "./likelihood";
export { clearFeature, featureTable, reserveFeatures, setAlpha } from "./prior";
export { uniform } from "./random";
export { surprise } from "./summed-out";

export function configure(
  personas: i32,
  topics: i32,
  regression: bool,
  ridge: f32,
  dialogueShare: f32,
  maxTuples: i32,
  randomSeed: u32,
): void {
  makeTables(personas, topics);
  makePrior(regression, ridge);
  reserveEmissions(maxTuples);
  reserveTuples(maxTuples);
  setDialogueShare(dialogueShare);
  seed(randomSeed);
}

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

/** Draws the topics of a document that is not in the counts, and a persona for each appearance that has none. */
export function drawDocument(document: Document, counting: bool): void {
  for (let appearance = document.first; appearance !== document.end; appearance = appearance.next) {
    if (appearance.persona < 0) {
      weigh(document, appearance);
      appearance.persona = draw(posterior, personaBytes);
    }
    for (let tuple = appearance.tuples; tuple < appearance.tuplesEnd; tuple += 4) {
      drawTopic(tuple, appearance.persona);
      if (counting) countTuple(load<u32>(tuple), appearance.persona, 1);
    }
  }
}

export function resample(document: Document, jumpRate: f32, learning: bool): void {
  for (let appearance = document.first; appearance !== document.end; appearance = appearance.next) {
    if (uniform() < jumpRate) jump(document, appearance);
    else personaStep(document, appearance);
    if (learning) {
      normalise();
      learnPrior(appearance, posterior);
    }
    topicStep(appearance);
  }
}

export function resampleTopics(document: Document): void {
  for (let appearance = document.first; appearance !== document.end; appearance = appearance.next)
    topicStep(appearance);
}

/** By its tuples and metadata alone. Leaves its results in `posterior`, `logEvidence` and `surprise`. */
export function weighWithoutOwnCounts(document: Document, appearance: Appearance, counted: bool): void {
  const lean = appearance.lean;
  if (counted) countAppearance(appearance, -1);
  appearance.lean = 0;
  weigh(document, appearance);
  appearance.lean = lean;
  if (counted) countAppearance(appearance, 1);
}
