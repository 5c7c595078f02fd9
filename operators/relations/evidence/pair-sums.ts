import { type KindName, KINDS } from "../../../schemas/kinds.js";
import { STATED } from "./count-links.js";
import { addCounts, NO_COUNTS } from "./counts.js";
import type { PairSums } from "./episode-pairs.js";
import type { Evidence } from "./features.js";

/** In a long series, a stray "Dad" or a jest adds up to a tie unless more is asked for. */
const STRENGTH_PER_BIGRAM = 1 / 60;

export const NO_SUMS: PairSums = { counts: NO_COUNTS, bigrams: [0, 0], interactions: 0, amount: 0, ties: {} };

/** `sum` plus `times` times `part`. */
export function addSums(sum: PairSums, part: PairSums, times = 1): PairSums {
  const ties = { ...sum.ties };
  for (const kind of Object.keys(part.ties) as KindName[]) {
    ties[kind] = (ties[kind] ?? 0) + times * part.ties[kind]!;
    if (ties[kind] === 0) delete ties[kind];
  }
  return {
    counts: addCounts(sum.counts, part.counts, times),
    bigrams: [sum.bigrams[0] + times * part.bigrams[0], sum.bigrams[1] + times * part.bigrams[1]],
    interactions: sum.interactions + times * part.interactions,
    amount: sum.amount + times * part.amount,
    ties,
  };
}

export const bigramsIn = ({ bigrams }: PairSums): number => bigrams[0] + bigrams[1];

/** The kinds that the texts firmly say the first is to the second. */
export function statedKinds(sums: PairSums): KindName[] {
  const firmest = Math.max(
    STATED,
    bigramsIn(sums) * STRENGTH_PER_BIGRAM,
    ...Object.values(sums.ties).map((each) => each / 3),
  );
  return KINDS.filter((kind) => (sums.ties[kind] ?? 0) >= firmest);
}

/** `kin` are the features that the rest of the cast gives. */
export function evidenceOf(sums: PairSums, kin: NonNullable<Evidence["context"]> = []): Evidence {
  const size = `fact:amount ${Math.min(6, Math.floor(Math.log2(1 + sums.amount / 4)))}`;
  return { counts: sums.counts, bigrams: bigramsIn(sums), context: [[size, 0], [size, 1], ...kin] };
}
