import { BatchFit, type FitPlan } from "../../operators/personas/fitting/batch-fit.js";
import type { Assignment } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { loadKernel } from "../package-files.js";

export interface FitTask {
  /** Encoded, which is how they cross to a thread fastest. */
  extractions: Uint8Array[];
  plan: FitPlan;
}

export interface Fitted {
  seed: number;
  assignments: Assignment[];
  perplexity: number;
}

/** Also the entry of the threads that fit further seeds. */
export default function fitSeed(
  { extractions, plan }: FitTask,
  onProgress?: (done: number, total: number) => void,
): Fitted {
  const readings = extractions.map((bytes) => topics.extractions.codec.decode(bytes));
  const fit = new BatchFit(loadKernel("personas"), readings, plan);
  return { seed: plan.seed, assignments: fit.run(onProgress), perplexity: fit.perplexity.value };
}
