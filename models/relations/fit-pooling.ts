// Fits the constants by which a couple's episodes are pooled. The README beside this file says how to run it.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { chunksOf, total } from "../../operators/lists.js";
import { evidenceOfCouple } from "../../operators/relations/evidence/couple.js";
import { bigramsIn } from "../../operators/relations/evidence/pair-sums.js";
import { targetsOf } from "../../operators/relations/kinds/examples.js";
import { KindModel } from "../../operators/relations/kinds/kind-model.js";
import { calibrated } from "../../operators/relations/kinds/probabilities.js";
import { decodeWeights } from "../../operators/relations/kinds/weights.js";
import { EPISODES_POOLED, POOLING, type Pooling } from "../../operators/relations/pairs/pooling.js";
import { pooledLogOdds, storyLogOdds } from "../../operators/relations/pairs/pooling.js";
import { type Tone, toneOf } from "../../operators/relations/pairs/tones.js";
import { packageFile } from "../../runtime/package-files.js";
import { worksIn } from "./corpus.js";
import { labelledCouples, readLabels } from "./labels.js";

const [FIRST_STEP, LAST_STEP] = [0.64, 0.01];

interface Story {
  whole: Float32Array;
  tones: Tone[];
  targets: number[];
}

/** `fold` is a file of weights and the series that they were fitted without, as `FILE=SERIES,SERIES`. */
async function* storiesOf(fold: string, scripts: string[]): AsyncIterable<Story> {
  const [file, ...series] = fold.split(/[=,]/);
  const model = new KindModel(decodeWeights(readFileSync(file!)));
  const labels = readLabels(packageFile("models/relations/labels.tsv"));
  for (const path of scripts) {
    for await (const work of worksIn(path, model, (extraction) => series.includes(extraction.series!))) {
      for (const [couple, { kinds, tone }] of labelledCouples(work, labels.get(work.name) ?? [])) {
        const tones = work.store.documentsOf(couple).map((each) => toneOf(model, work.store.episodeOf(couple, each)));
        const whole = calibrated(model.score(evidenceOfCouple(couple)), bigramsIn(couple.sums) > 0).logOdds;
        if (tones.length > 1 && tone !== "changing") yield { whole, tones, targets: targetsOf(kinds) };
      }
    }
  }
}

const crossEntropy = (logOdds: Float32Array, targets: number[]) =>
  logOdds.reduce((sum, value, kind) => sum + Math.log1p(Math.exp(value)) - targets[kind]! * value, 0);

/** Of the record of the whole story, and as much again of the records of its episodes. */
function lossOf({ whole, tones, targets }: Story, pooling: Pooling): number {
  const runs = chunksOf(tones, EPISODES_POOLED);
  const ofRuns = total(runs, (run) => crossEntropy(pooledLogOdds(run, pooling), targets)) / runs.length;
  return crossEntropy(storyLogOdds(whole, tones, tones.length, pooling), targets) + ofRuns;
}

/** Moves one constant at a time, in ever smaller steps. */
function minimised(start: Pooling, loss: (pooling: Pooling) => number): Pooling {
  let [pooling, least] = [start, loss(start)];
  for (let step = FIRST_STEP; step >= LAST_STEP;) {
    const before = least;
    for (const name of Object.keys(start) as Array<keyof Pooling>) {
      for (const move of [step, -step]) {
        const moved = { ...pooling, [name]: Number((pooling[name] + move).toFixed(2)) };
        const reached = loss(moved);
        if (reached < least) [pooling, least] = [moved, reached];
      }
    }
    if (least === before) step /= 2;
  }
  return pooling;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { fold: { type: "string", multiple: true } },
});
if (!values.fold || positionals.length === 0)
  throw new Error("usage: fit-pooling.ts SCRIPTS... --fold FILE=SERIES,...");

const stories: Story[] = [];
for (const fold of values.fold) for await (const story of storiesOf(fold, positionals)) stories.push(story);
const meanLoss = (pooling: Pooling) => total(stories, (story) => lossOf(story, pooling)) / stories.length;
const fitted = minimised(POOLING, meanLoss);
console.log(`${stories.length} couples: the loss goes from ${meanLoss(POOLING)} to ${meanLoss(fitted)}`, fitted);
