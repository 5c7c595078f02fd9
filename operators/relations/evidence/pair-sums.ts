import { type KindName, KINDS } from "../../../schemas/kinds.js";
import { STATED } from "./count-links.js";
import { addCounts, NO_COUNTS } from "./counts.js";
import type { PairSums } from "./episode-pairs.js";
import type { Evidence } from "./features.js";

/** In a long series, jests and misreadings add up to a tie unless more is asked for. */
const STRENGTH_PER_ROOT_OF_BIGRAMS = 0.2;
/** A "Dad" that was meant for someone else in the room is common, and grows with the dialogue. */
const PARENT_CALLS = { least: 3, perBigram: 1 / 25 };
const LARGEST_AMOUNT_BAND = 9;

export const NO_SUMS: PairSums = {
  counts: NO_COUNTS,
  bigrams: [0, 0],
  interactions: 0,
  amount: 0,
  ties: {},
  parentCalls: [0, 0],
  weddedTalk: 0,
};

/** `sum` plus `times` times `part`. */
export function addSums(sum: PairSums, part: PairSums, times = 1): PairSums {
  const ties = { ...sum.ties };
  for (const kind of Object.keys(part.ties) as KindName[]) {
    ties[kind] = (ties[kind] ?? 0) + times * part.ties[kind]!;
    if (ties[kind] === 0) delete ties[kind];
  }
  const bySide = (name: "bigrams" | "parentCalls"): [number, number] => [
    sum[name][0] + times * part[name][0],
    sum[name][1] + times * part[name][1],
  ];
  return {
    counts: addCounts(sum.counts, part.counts, times),
    bigrams: bySide("bigrams"),
    interactions: sum.interactions + times * part.interactions,
    amount: sum.amount + times * part.amount,
    ties,
    parentCalls: bySide("parentCalls"),
    weddedTalk: sum.weddedTalk + times * part.weddedTalk,
  };
}

export const sumOf = (parts: readonly PairSums[]): PairSums => parts.reduce((sum, part) => addSums(sum, part));

export const bigramsIn = ({ bigrams }: PairSums): number => bigrams[0] + bigrams[1];

/** How many times over the texts have said enough for the first to be taken as this kind to the second. */
export function firmnessOf(sums: PairSums, kind: KindName): number {
  const bigrams = bigramsIn(sums);
  const ofRivals = Object.values(sums.ties).map((strength) => strength / 3);
  const enough = Math.max(STATED, STRENGTH_PER_ROOT_OF_BIGRAMS * Math.sqrt(bigrams), ...ofRivals);
  const calls = kind === "child" ? sums.parentCalls[0] : kind === "parent" ? sums.parentCalls[1] : 0;
  return Math.max(
    (sums.ties[kind] ?? 0) / enough,
    calls / Math.max(PARENT_CALLS.least, PARENT_CALLS.perBigram * bigrams),
  );
}

/** The kinds that the texts firmly say the first is to the second. */
export function statedKinds(sums: PairSums): KindName[] {
  const candidates = KINDS.filter((kind) => kind in sums.ties || kind === "parent" || kind === "child");
  return candidates.filter((kind) => firmnessOf(sums, kind) >= 1);
}

/** `kin` are the features that the rest of the cast gives. */
export function evidenceOf(sums: PairSums, kin: NonNullable<Evidence["context"]> = []): Evidence {
  const size = `fact:amount ${Math.min(LARGEST_AMOUNT_BAND, Math.floor(Math.log2(1 + sums.amount / 4)))}`;
  return { counts: sums.counts, bigrams: bigramsIn(sums), context: [[size, 0], [size, 1], ...kin] };
}
