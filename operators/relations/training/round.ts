import type { RoundPlan, Trial } from "./training-set.js";
import { average } from "../../lists.js";
import { matchRanks } from "./measures.js";
import type { Trainer, TrainingReport } from "./trainer.js";

export interface RoundOutcome extends TrainingReport {
  checkpoint: string;
  /** The mean reciprocal rank of the right pair on held-out bigrams. Null when too little is held out. */
  score: number | null;
  formerScore: number | null;
  promoted: boolean;
}

async function scoreOf(trainer: Trainer, checkpoint: string | null, trial: Trial): Promise<number | null> {
  if (checkpoint === null || trial.length < 2) return null;
  const examples = trial.flatMap(({ known, heldOut }) => [...known, ...heldOut]);
  const vectors = await trainer.embed(checkpoint, examples);
  const groups = trial.map(({ known, heldOut }) => ({
    known: vectors.splice(0, known.length),
    heldOut: vectors.splice(0, heldOut.length),
  }));
  return average(matchRanks(groups), (rank) => 1 / rank);
}

/** Trains a new model, and promotes it unless it does worse than the one that it came from. */
export async function runRound(trainer: Trainer, from: string | null, plan: RoundPlan): Promise<RoundOutcome> {
  const report = await trainer.train({ from, examples: plan.examples, pairs: plan.pairs });
  const formerScore = await scoreOf(trainer, from, plan.trial);
  const score = await scoreOf(trainer, report.checkpoint, plan.trial);
  return { ...report, score, formerScore, promoted: score === null || formerScore === null || score >= formerScore };
}
