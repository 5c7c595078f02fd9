import { BatchFit, type FitPlan } from "../../operators/personas/batch-fit.js";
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

export function prepareFit({ extractions, plan }: FitTask): BatchFit {
  const readings = extractions.map((bytes) => topics.extractions.codec.decode(bytes));
  return new BatchFit(loadKernel("personas"), readings, plan);
}

/** Also the entry of the threads that fit further seeds. */
export default function fitSeed(task: FitTask, onProgress?: (done: number, total: number) => void): Fitted {
  const fit = prepareFit(task);
  return { seed: task.plan.seed, assignments: fit.run(onProgress), perplexity: fit.perplexity.value };
}
