import { KINDS } from "../../../schemas/kinds.js";
import { settingOf } from "../evidence/cue-phrases.js";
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
  weddedTalk: number;
  /** From 0 to 8: how much more the episode's talk is of work than of leisure. */
  setting: number;
}

/** That of a summary, which has no talk. */
const NEUTRAL_SETTING = settingOf(0, 0);

const SETTING_STEPS = Array.from({ length: 8 }, (_, step) => `fact:episode at work ${step}`);

const PARTINGS = [
  "cue:parting",
  "cue:speaks of parting",
  "cue:speaks of as two parting",
  "cue:named parting",
  "cue:named as two parting",
];

export function toneOf(model: KindModel, sums: PairSums): Tone {
  const { logOdds, warmth } = model.score(evidenceOf(sums));
  const counted = (features: readonly string[]) => model.vocabulary.occurrences(sums.counts, features);
  const ofScript = counted(["fact:episode"]);
  return {
    amount: sums.amount,
    logOdds,
    warmth,
    partings: counted(PARTINGS),
    weddedTalk: sums.weddedTalk,
    setting: ofScript > 0 ? counted(SETTING_STEPS) / ofScript : NEUTRAL_SETTING,
  };
}

/** Each episode counts by the root of its evidence, so that neither a long one nor many slight ones decide alone. */
export function meanTone(tones: readonly Tone[]): Pick<Tone, "amount" | "logOdds" | "warmth" | "setting"> {
  const logOdds = KINDS.map(() => 0);
  let [weight, amount, warmth, setting] = [0, 0, 0, 0];
  for (const tone of tones) {
    const root = Math.sqrt(tone.amount);
    for (let kind = 0; kind < logOdds.length; kind++) logOdds[kind]! += root * tone.logOdds[kind]!;
    weight += root;
    amount += tone.amount;
    warmth += root * tone.warmth;
    setting += root * tone.setting;
  }
  return {
    amount,
    logOdds: tones[0]!.logOdds.map((_, kind) => logOdds[kind]! / weight),
    warmth: warmth / weight,
    setting: setting / weight,
  };
}
