// DRAMATIS_TOMOTOPY_PYTHON names a Python that has tomotopy.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { finish, sweep } from "../../operators/personas/fitting/fit.js";
import { DEFAULT_SHAPE, MODEL_NAMES } from "../../operators/personas/sampler/model.js";
import type { Sampler } from "../../operators/personas/sampler/sampler.js";
import { packageFile } from "../../runtime/package-files.js";
import { corpora, type Row } from "../row.js";
import { cpuSeconds } from "../timing.js";
import { extractionsIn, READY_TUPLES } from "./corpus.js";
import { fitOf } from "./scores.js";

const WARM_UP = 20;
/** A whole period of the schedule, so that the sampling of priors and the regression's passes count. */
const SWEEPS = 40;
const INPUT = "ready tuples, P = K = 50, 1,000 words";

function cpuMsPerSweep(sweepOnce: (number: number) => void): number {
  const began = cpuSeconds();
  for (let number = WARM_UP + 1; number <= WARM_UP + SWEEPS; number++) sweepOnce(number);
  return (1000 * (cpuSeconds() - began)) / SWEEPS;
}

export function textbookSampler(): Row["peer"] {
  const output = execFileSync(process.execPath, [join(corpora, "../tools/yardstick.mjs")], { encoding: "utf8" });
  return { name: "textbook sampler", value: JSON.parse(output).cpuMsPerSweep };
}

/** Each appearance is one of its documents. */
function tomotopy(sampler: Sampler): Row["peer"] {
  const documents = [...sampler.counted].flatMap((block) =>
    sampler.weigh(block, ({ tuples }) => tuples.map(({ word }) => word)),
  );
  const input = JSON.stringify([documents, DEFAULT_SHAPE.topics, WARM_UP, SWEEPS]);
  const python = process.env.DRAMATIS_TOMOTOPY_PYTHON ?? "python3";
  return JSON.parse(execFileSync(python, [packageFile("bench/peers/tomotopy_peer.py")], { input, encoding: "utf8" }));
}

export default async function speed(): Promise<Row[]> {
  const films = await extractionsIn(READY_TUPLES);
  const peer = textbookSampler();
  const row = { through: "library", input: INPUT, unit: "CPU ms" };
  return MODEL_NAMES.flatMap((model) => {
    const fit = fitOf(films, { shape: { ...DEFAULT_SHAPE, model }, preset: "paper", rounds: 20, sweeps: WARM_UP });
    fit.run();
    const { sampler } = fit;
    const whole = { feature: `sweep, ${model}`, ...row, value: cpuMsPerSweep((n) => finish(sweep(sampler, n))), peer };
    if (model !== DEFAULT_SHAPE.model) return [whole];
    const value = cpuMsPerSweep(() => sampler.counted.forEach((block) => sampler.kernel.call.resampleTopics(block)));
    return [whole, { feature: "topic step", ...row, value, peer: tomotopy(sampler) }];
  });
}
