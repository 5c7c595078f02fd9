import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { ProgressLine } from "../cli/progress.js";
import { packageFile } from "../package-files.js";
import fitSeed, { type FitTask, type Fitted } from "./fit-seed.js";

/** Fits the plan's seed and those after it, as many at once as there are cores. */
export async function fitSeeds({ extractions, plan }: FitTask, seeds: number): Promise<Fitted[]> {
  if (seeds === 1) {
    const progress = new ProgressLine("rounds and sweeps");
    const fitted = fitSeed({ extractions, plan }, (done, total) => progress.update(done, total));
    progress.clear();
    return [fitted];
  }
  const progress = new ProgressLine("seeds");
  const filename = packageFile("dist/runtime/personas/fit-seed.js");
  const threads = new Piscina<FitTask, Fitted>({ filename, minThreads: 0, maxThreads: availableParallelism() });
  const fitOne = async (_: unknown, index: number) => {
    const fitted = await threads.run({ extractions, plan: { ...plan, seed: plan.seed + index } });
    progress.update(threads.completed, seeds);
    return fitted;
  };
  try {
    return await Promise.all(Array.from({ length: seeds }, fitOne));
  } finally {
    progress.clear();
    await threads.destroy();
  }
}
