// Fits the weights by which a screenplay with no indents is read. The labels are the indents of other screenplays.
//
//   npx tsx models/screenplays/train.ts FOLDER HELD_OUT_FOLDER
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { givenNames } from "../../operators/lexicon/given-names.js";
import { tally, total } from "../../operators/lists.js";
import { seededRandom, shuffled } from "../../operators/random.js";
import { OverLimit } from "../../operators/scripts/limits.js";
import type { Line } from "../../operators/scripts/lines.js";
import { plainLinesOf } from "../../operators/scripts/plain-lines.js";
import { bodyLines, ScreenplayReader } from "../../operators/scripts/screenplay/screenplay.js";
import { type SpeechFeatures, speechFeatures } from "../../operators/scripts/screenplay/speech-features.js";
import { lengthScores } from "../../operators/scripts/screenplay/speech-length.js";
import { type FlatLine, flattened, isWellIndented, spacings, wrappings } from "./flattening.js";

const EXAMPLES_A_SCREENPLAY = 400;
/** A word must be in this share of the screenplays, so that no name or title gets a weight. */
const LEAST_SHARE_OF_A_WORD = 0.25;
const LEAST_SCREENPLAYS_OF_A_FEATURE = 4;
const LEAST_WEIGHT = 0.15;
const EPOCHS = 4;
const LEARNING_RATE = 0.15;

interface Example extends SpeechFeatures {
  length: number;
}

const random = seededRandom(1);
const pick = <Choice>(choices: readonly Choice[]) => choices[Math.floor(random() * choices.length)]!;

function* screenplaysIn(folder: string): Generator<Line[]> {
  for (const name of readdirSync(folder)
    .filter((each) => each.endsWith(".txt"))
    .sort()) {
    try {
      yield bodyLines(plainLinesOf(readFileSync(join(folder, name), "utf8")));
    } catch (error) {
      if (!(error instanceof OverLimit)) throw error;
    }
  }
}

const longLinesOf = (lines: readonly Line[]) => lines.map(({ text }) => text).filter((text) => text.length > 30);

/** The cues whose lines are, by their indents, speech and then action. */
function examplesOf(lines: FlatLine[]): Example[] {
  const reader = new ScreenplayReader(lines);
  const cues = lines.flatMap((_, index) => (reader.isCue(index) ? index : []));
  return shuffled(cues, random)
    .slice(0, EXAMPLES_A_SCREENPLAY)
    .flatMap((index) => {
      const cued = reader.cuedLines(index);
      const labels = cued.lines.map((line: FlatLine) => line.isAction);
      const length = labels.includes(true) ? labels.indexOf(true) : labels.length;
      const isClear =
        labels.every((label, row) => label === row >= length) && lines[index]!.isAction === (length === 0);
      return isClear ? [{ ...speechFeatures(cued, reader.style), length }] : [];
    });
}

/** AdaGrad on the log probability of the right length. */
function fit(examples: readonly Example[], features: readonly string[]): Array<[string, number]> {
  const parameters = new Map(features.map((feature) => [feature, { weight: 0, squares: 1 }]));
  const scoreOf = (some: string[]) => total(some, (feature) => parameters.get(feature)?.weight ?? 0);
  function step(some: string[], gradient: number): void {
    for (const parameter of Math.abs(gradient) < 1e-4 ? [] : some.flatMap((feature) => parameters.get(feature) ?? [])) {
      parameter.squares += gradient ** 2;
      parameter.weight -= (LEARNING_RATE * gradient) / Math.sqrt(parameter.squares);
    }
  }
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    let right = 0;
    for (const { lines, ends, length } of shuffled(examples, random)) {
      const scores = lengthScores(lines.map(scoreOf), ends.map(scoreOf));
      const best = Math.max(...scores);
      const odds = scores.map((score) => Math.exp(score - best));
      const sum = total(odds, (each) => each);
      right += Number(scores[length] === best);
      let asAction = 0;
      for (const [end, each] of odds.entries()) {
        const gradient = each / sum - Number(end === length);
        step(ends[end]!, gradient);
        step(lines[end] ?? [], (asAction += gradient));
      }
    }
    console.log(
      `epoch ${epoch}: ${((100 * right) / examples.length).toFixed(1)}% of ${examples.length} speeches end right`,
    );
  }
  return [...parameters].map(([feature, { weight }]) => [feature, Number(weight.toFixed(1))]);
}

const [folder, heldOutFolder] = process.argv.slice(2) as [string, string];
const heldOut = new Set([...screenplaysIn(heldOutFolder)].flatMap(longLinesOf));
const byScreenplay: Example[][] = [];
for (const lines of screenplaysIn(folder)) {
  const { style } = new ScreenplayReader(lines);
  const isHeldOut = longLinesOf(lines).filter((text) => heldOut.has(text)).length > 100;
  if (isHeldOut || !isWellIndented(style)) continue;
  byScreenplay.push(
    examplesOf(flattened(lines, style, { wrapping: pick(wrappings), spacing: pick(spacings) }, random)),
  );
}
const uses = tally(
  byScreenplay.flatMap((examples) => [...new Set(examples.flatMap(({ lines, ends }) => [...lines, ...ends].flat()))]),
);
const leastUses = (feature: string) =>
  feature.includes(" ") ? LEAST_SCREENPLAYS_OF_A_FEATURE : LEAST_SHARE_OF_A_WORD * byScreenplay.length;
const common = [...uses]
  .filter(([feature, count]) => count >= leastUses(feature) && !givenNames.has(feature))
  .map(([feature]) => feature);
const weights = fit(byScreenplay.flat(), common.sort()).filter(([, weight]) => Math.abs(weight) >= LEAST_WEIGHT);
writeFileSync(
  new URL("../../operators/scripts/screenplay/speech-weights.json", import.meta.url),
  `${JSON.stringify(Object.fromEntries(weights), null, 2)}\n`,
);
console.log(`${weights.length} weights from ${byScreenplay.length} screenplays`);
