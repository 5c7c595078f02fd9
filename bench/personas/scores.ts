import { BatchFit, type FitPlan } from "../../operators/personas/fitting/batch-fit.js";
import { DEFAULT_SHAPE } from "../../operators/personas/sampler/model.js";
import { average } from "../../operators/lists.js";
import { loadKernel } from "../../runtime/package-files.js";
import { meanScores, readGold, scorePersonas, type Scores } from "../../runtime/personas/gold.js";
import type { Extraction } from "../../schemas/records.js";
import type { Row } from "../row.js";
import { cpuSeconds } from "../timing.js";
import { FILMS } from "./corpus.js";

export const kernel = loadKernel("personas");
export const gold = await readGold(FILMS);
export const SEEDS = Array.from({ length: Number(process.env.DRAMATIS_BENCH_SEEDS ?? 3) }, (_, index) => index + 1);

export const fitOf = (extractions: Extraction[], plan: Partial<FitPlan>): BatchFit =>
  new BatchFit(kernel, extractions, { shape: DEFAULT_SHAPE, preset: "default", seed: 1, ...plan });

export const SHORT_SCHEDULE = { rounds: 80, sweeps: 20 };

/** The means over the seeds. The time is that from tuples in memory to assignments. */
export function figuresOfFit(extractions: Extraction[], plan: Partial<FitPlan> = {}): Record<string, number> {
  const runs = SEEDS.map((seed) => {
    const began = cpuSeconds();
    const assignments = fitOf(extractions, { ...plan, seed }).run();
    return { seconds: cpuSeconds() - began, scores: scorePersonas(gold, assignments) };
  });
  const scores = meanScores(runs.map((run) => run.scores));
  return {
    ...headlineOf(scores),
    "names scored": scores.names.characters,
    "tropes scored": scores.tropes.characters,
    "CPU s": average(runs, (run) => run.seconds),
  };
}

export const rowsOf = (feature: string, input: string, figures: Record<string, number>): Row[] =>
  Object.entries(figures).map(([unit, value]) => ({ feature, through: "library", input, value, unit }));

export const headlineOf = ({ names, tropes, castMates }: Scores) => ({
  "AMI, names": names.ami,
  "AMI, tropes": tropes.ami,
  "cast-mates": castMates,
});
