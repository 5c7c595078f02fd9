import { total } from "../../lists.js";
import type { Line } from "../lines.js";
import type { PageStyle } from "./cues.js";
import { type CuedLines, speechFeatures, wordFeatures } from "./speech-features.js";
import speechWeights from "./speech-weights.json" with { type: "json" };

/** In a short script even a lead may speak only once, which in a long one is the mark of a shot. */
const FEWEST_CUES_TO_DOUBT_ONE = 40;

let weights: Map<string, number> | undefined;

function scoreOf(features: readonly string[]): number {
  weights ??= new Map(Object.entries(speechWeights));
  return total(features, (feature) => weights!.get(feature) ?? 0);
}

/** The score of each length of speech: that of ending there, and that of all later lines as action. */
export function lengthScores(lines: readonly number[], ends: readonly number[]): number[] {
  const scores = [...ends];
  for (let length = lines.length - 1, action = 0; length >= 0; length--) scores[length]! += action += lines[length]!;
  return scores;
}

/** How many of the lines under a cue are its speech, where no indent shows it. None if the cue is only a shot. */
export function speechLength(cued: CuedLines, style: PageStyle): number {
  const { lines, ends } = speechFeatures(cued, style);
  const scores = lengthScores(lines.map(scoreOf), ends.map(scoreOf));
  if (style.cues < FEWEST_CUES_TO_DOUBT_ONE) scores[0] = -Infinity;
  return scores.reduce((best, score, length) => (score > scores[best]! ? length : best), 0);
}

/** The log odds that a paragraph is action and not speech, by its words alone. */
export const actionOdds = (lines: readonly Line[], style: PageStyle): number =>
  total(lines, (line) => scoreOf(wordFeatures(line.text, line === lines[0], style)));
