import type { Block } from "../sampler/blocks.js";
import { EmRun } from "./em-run.js";
import { samplePriors } from "../sampler/hyperparameters.js";
import type { Sampler } from "../sampler/sampler.js";

// Long work is a generator that pauses often, so that a stream can take in documents meanwhile.

/** A jump costs about four sweeps of its appearance. */
const JUMP_RATE = 1 / 64;
/** Its turn comes seldom, and the model has moved meanwhile. */
const ROLLING_JUMP_RATE = 1 / 2;
export const EM_ROUNDS = 150;
const SMALL_ARCHIVE = 1000;
const STARTS = 6;
const TRIAL_ROUNDS = 15;
const SWEEPS_PER_REGRESSION_PASS = 10;
const DOCUMENTS_PER_PAUSE = 4096;

/** One start often merges two personas and splits a third. On a small archive, trying several costs little. */
function* bestStart(sampler: Sampler, documents: () => Block[], rounds: number): Generator<void, EmRun> {
  const starts = documents().length <= SMALL_ARCHIVE ? STARTS : 1;
  const trials = Array.from({ length: starts }, () => new EmRun(sampler, documents()));
  for (let round = 0; round < rounds; round++) yield trials.forEach((trial) => trial.round());
  return trials.reduce((best, trial) => (trial.logLikelihood > best.logLikelihood ? trial : best));
}

/** Runs EM on these documents and restarts the sampler from its result. A persona keeps its id if it can. */
export function* runEm(sampler: Sampler, documents: () => Block[], rounds: number): Generator<void> {
  const run = yield* bestStart(sampler, documents, Math.min(rounds, TRIAL_ROUNDS));
  while (run.rounds < rounds) yield run.round();
  const { tables, priors } = run.result();
  const present = documents();
  for (const block of present) sampler.blocks.clearPersonas(block);
  sampler.priors = priors;
  sampler.load(tables);
  sampler.recount(present);
}

/** One Gibbs sweep. The priors are sampled on the paper's schedule, which counts sweeps from 1. */
export function* sweep(sampler: Sampler, number: number): Generator<void> {
  const learning = number % SWEEPS_PER_REGRESSION_PASS === 0;
  let visited = 0;
  for (const block of sampler.counted) {
    sampler.kernel.call.resample(block, JUMP_RATE, learning);
    if (++visited % DOCUMENTS_PER_PAUSE === 0) yield;
  }
  if (number === 1 || number % (number <= 500 ? 20 : 100) === 0) sampler.priors = samplePriors(sampler);
  yield;
}

/** Resamples one document at each step, in turn and for ever. */
export function* rollingSweep(sampler: Sampler): Generator<void> {
  for (;;) {
    for (const block of sampler.counted) yield sampler.kernel.call.resample(block, ROLLING_JUMP_RATE, true);
    yield;
  }
}

export function finish(work: Iterable<unknown>): void {
  for (const _ of work);
}
