import type { KindName } from "../../../schemas/kinds.js";
import { best, total } from "../../lists.js";
import type { Scores } from "../kinds/kind-model.js";
import { type Probabilities, probabilitiesFrom, probabilitiesOf } from "../kinds/probabilities.js";
import { type Bonds, KINDS_OF_MOOD, type Phase, phasesOf } from "./phases.js";
import { pooledLogOdds, shareOfEpisodes, storyLogOdds } from "./pooling.js";
import { meanTone, type Tone } from "./tones.js";

/** Less than this cannot tell a change from an odd week. */
const ENOUGH_TO_SAY = { episodes: 6, amount: 30 };
/** A phase that is a sixteenth of the story gives its kinds half their probability. */
const POWER_OF_A_PHASE_SHARE = 0.25;

export interface TurningPointAt {
  /** The first episode after it. */
  at: number;
  from: KindName;
  to: KindName;
  warmthBefore: number;
  warmthAfter: number;
  /** From 0 to 1: the most that the probability of either kind changed. */
  size: number;
}

/** Null when there is too little to say. */
export const storyPhasesOf = (tones: readonly Tone[], bonds: Bonds): Phase[] | null =>
  tones.length < ENOUGH_TO_SAY.episodes || total(tones, ({ amount }) => amount) < ENOUGH_TO_SAY.amount
    ? null
    : phasesOf(tones, bonds);

/** `kin` is what the two are by birth, which is their name when they are at peace. */
export function turningPointsOf(
  tones: readonly Tone[],
  phases: readonly Phase[],
  kin: KindName | undefined,
): TurningPointAt[] {
  if (phases.length < 2) return [];
  const described = phases.map((phase) => {
    const own = tones.slice(phase.start, phase.end);
    const probabilities = probabilitiesOf({ logOdds: pooledLogOdds(own) });
    const likeliest = best<KindName>(KINDS_OF_MOOD[phase.mood], 1, (kind) => probabilities[kind])[0]!;
    return {
      at: phase.start,
      kind: phase.mood === "peace" ? (kin ?? likeliest) : likeliest,
      probabilities,
      warmth: meanTone(own).warmth,
    };
  });
  return described.slice(1).map((after, index) => {
    const before = described[index]!;
    const changes = [before.kind, after.kind].map((kind) =>
      Math.abs(after.probabilities[kind] - before.probabilities[kind]),
    );
    return {
      at: after.at,
      from: before.kind,
      to: after.kind,
      warmthBefore: before.warmth,
      warmthAfter: after.warmth,
      size: Math.max(...changes),
    };
  });
}

const isOfPeace = (kind: KindName) =>
  ![...KINDS_OF_MOOD.romance, ...KINDS_OF_MOOD.enmity].some((each) => each === kind);

/** The romances, marriages and feuds of a story: all of them, or the one that an episode is in. */
export function phaseKindsOf(
  phases: readonly Phase[] | null,
  turns: readonly TurningPointAt[],
  episode?: number,
): KindName[] {
  if (phases?.every(({ mood }) => mood === "marriage")) return ["spouse"];
  const kinds = turns.length > 0 ? [turns[0]!.from, ...turns.map(({ to }) => to)] : [];
  const phase = episode === undefined ? undefined : turns.filter(({ at }) => at <= episode).length;
  return kinds.filter((kind, index) => index === (phase ?? index) && !isOfPeace(kind));
}

/** What a couple is at any point of its story, and how warm on the whole. */
export function readStory(
  whole: Scores,
  tones: readonly Tone[],
  phases: readonly Phase[] | null,
): { probabilities: Probabilities; warmth: number } {
  if (tones.length < 2) return { probabilities: probabilitiesOf(whole), warmth: whole.warmth };
  const share = shareOfEpisodes(tones.length);
  const all = meanTone(tones);
  const byPhase = (phases ?? [{ start: 0, end: tones.length }]).map((phase) => {
    const own = tones.slice(phase.start, phase.end);
    const amount = total(own, (tone) => tone.amount);
    const probabilities = probabilitiesOf({ logOdds: storyLogOdds(whole.logOdds, own, tones.length) });
    return { probabilities, weight: (amount / all.amount) ** POWER_OF_A_PHASE_SHARE };
  });
  return {
    probabilities: probabilitiesFrom((kind) =>
      Math.max(...byPhase.map(({ probabilities, weight }) => weight * probabilities[kind])),
    ),
    warmth: (1 - share) * whole.warmth + share * all.warmth,
  };
}
