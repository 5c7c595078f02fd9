import { KINDS } from "../../../schemas/kinds.js";
import type { PairSums } from "../evidence/episode-pairs.js";
import { evidenceOf } from "../evidence/pair-sums.js";
import type { KindModel } from "../kinds/kind-model.js";

/** What one episode alone says of a couple. */
export interface Tone {
  /** Of evidence, as a number of bigrams. */
  amount: number;
  /** By the order of `KINDS`. */
  logOdds: Float32Array;
  warmth: number;
  /** How often breaking up is spoken of. */
  partings: number;
}

const PARTINGS = [
  "cue:parting",
  "cue:speaks of parting",
  "cue:speaks of as two parting",
  "cue:named parting",
  "cue:named as two parting",
];

export function toneOf(model: KindModel, sums: PairSums): Tone {
  const { logOdds, warmth } = model.score(evidenceOf(sums));
  return {
    amount: sums.amount,
    logOdds,
    warmth,
    partings: model.vocabulary.occurrences(sums.counts, PARTINGS),
  };
}

/** Each episode counts by the root of its evidence, so that neither a long one nor many slight ones decide alone. */
export function meanTone(tones: readonly Tone[]): Tone {
  const logOdds = KINDS.map(() => 0);
  let [weight, amount, warmth, partings] = [0, 0, 0, 0];
  for (const tone of tones) {
    const root = Math.sqrt(tone.amount);
    for (let kind = 0; kind < logOdds.length; kind++) logOdds[kind]! += root * tone.logOdds[kind]!;
    weight += root;
    amount += tone.amount;
    warmth += root * tone.warmth;
    partings += tone.partings;
  }
  return {
    amount,
    logOdds: tones[0]!.logOdds.map((_, kind) => logOdds[kind]! / weight),
    warmth: warmth / weight,
    partings,
  };
}

/** A mean of many episodes is surer than any one of them. These were fitted on series that the model had not seen. */
const POOLING = { pivot: -1.8, mostGain: 1.6, episodesForHalf: 40 };

/** The log odds of each kind over some episodes. */
export function pooledLogOdds(tones: readonly Tone[]): Float32Array {
  const { pivot, mostGain, episodesForHalf } = POOLING;
  const slope = 1 + (mostGain * (tones.length - 1)) / (tones.length - 1 + episodesForHalf);
  return meanTone(tones).logOdds.map((value) => pivot + slope * (value - pivot));
}
