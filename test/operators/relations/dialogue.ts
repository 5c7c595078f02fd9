import { resolveAll } from "../../../operators/archive/resolve-all.js";
import { seededRandom } from "../../../operators/random.js";
import { type Bigram, bigramsIn } from "../../../operators/relations/paper/dialogue.js";
import type { Extraction } from "../../../schemas/records.js";
import { topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";

const HABITS: Record<string, string[]> = {
  MARA: ["steer", "north", "orders", "hold", "course", "now"],
  ODD: ["aye", "engine", "pressure", "valve", "oil", "skipper"],
  TESSA: ["ledger", "owed", "coins", "interest", "debt", "pay"],
  VOSS: ["steer", "north", "orders", "hold", "course", "now"],
  WREN: ["gulls", "weather", "storm", "cloud", "rain", "wind"],
};
const COMMON = ["the", "we", "is", "not", "and", "boat"];

export const COUPLES = [
  ["MARA", "ODD"],
  ["MARA", "TESSA"],
  ["ODD", "TESSA"],
];

/** An episode with a scene of 11 turns, and so five bigrams each way, for each couple. Each speaker has words of their own. */
export function episode(number: number, { couples = COUPLES, revision = 1, series = "tug" } = {}): Extraction {
  const random = seededRandom(100 * number + revision);
  const pick = (words: string[]) => words[Math.floor(random() * words.length)];
  const speech = (speaker: string) => [HABITS[speaker]!, COMMON, HABITS[speaker]!, COMMON].map(pick).join(" ");
  const turns = couples.flatMap((couple, scene) =>
    Array.from({ length: 11 }, (_, turn) => ({ speaker: couple[turn % 2], text: speech(couple[turn % 2]!), scene })),
  );
  const characters = [...new Set(couples.flat())].map((name) => ({ name, speaks: true }));
  const identity = { document: `${series}/e${number}`, kind: "script", revision: `r${revision}` };
  return record(topics.extractions, { ...identity, series, episode: number, characters, turns });
}

export const episodes = (count: number, first = 1): Extraction[] =>
  Array.from({ length: count }, (_, index) => episode(first + index));

export const bigramsOf = (scripts: Extraction[]): Bigram[] =>
  resolveAll(scripts).flatMap(({ documents }) => documents.flatMap(bigramsIn));
