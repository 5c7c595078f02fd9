import { KINDS } from "../../../schemas/kinds.js";
import type { Evidence } from "../evidence/features.js";
import type { TrainingOptions } from "../training/run-steps.js";
import type { KindExample } from "./examples.js";
import { fitKinds } from "./fit.js";
import type { KindModel } from "./kind-model.js";

const ROUND = { learningRate: 0.003, dropout: 0.2, passes: 3 };
/** A small archive gets more passes, so that one editor's correction is met often enough to be learnt. */
const MIN_EXAMPLES_MET = 2500;
const MAX_PASSES = 40;
const ANCHOR_WEIGHT = 0.5;

/**
 * Adapts the shipped weights to an archive. Stated ties are mostly of family, so alone they would teach that everyone is
 * related. The unlabelled couples keep the shipped model's answers as their targets, and hold it in place.
 */
export function continueTraining(
  shipped: KindModel,
  labelled: KindExample[],
  unlabelled: Evidence[],
  options: TrainingOptions,
) {
  const anchors = unlabelled.map((evidence): KindExample => {
    const { logOdds, warmth } = shipped.score(evidence);
    const kinds = KINDS.map((_, index) => 1 / (1 + Math.exp(-logOdds[index]!)));
    return { evidence, hideTies: false, kinds, warmth, weight: ANCHOR_WEIGHT };
  });
  const examples = [...labelled, ...anchors];
  const passes = Math.min(MAX_PASSES, Math.max(ROUND.passes, Math.ceil(MIN_EXAMPLES_MET / examples.length)));
  return fitKinds(shipped.weights, examples, { ...ROUND, passes }, options);
}
