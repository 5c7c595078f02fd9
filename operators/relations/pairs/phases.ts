import { type KindName, KINDS } from "../../../schemas/kinds.js";
import { total } from "../../lists.js";
import { weddingAmong, type Wedlock } from "./marriage.js";
import { fitSteps } from "./steps.js";
import { meanTone, type Tone } from "./tones.js";

export const KINDS_OF_MOOD = {
  peace: ["friend", "colleague", "superior", "subordinate", "teacher", "student"],
  romance: ["lover", "spouse"],
  marriage: ["spouse"],
  enmity: ["enemy"],
} satisfies Record<string, KindName[]>;

export type Mood = keyof typeof KINDS_OF_MOOD;

/** A run of a couple's episodes in which the two are the same to each other. */
export interface Phase {
  mood: Mood;
  start: number;
  /** Just after its last episode. */
  end: number;
}

/** What is known of a couple over its whole story. */
export interface Bonds {
  areKin: boolean;
  areWed: boolean;
  wedlock: Wedlock;
}

interface Signal {
  /** Roughly the log odds of the mood in one episode. */
  valueOf(tone: Pick<Tone, "logOdds" | "warmth">): number;
  /** The level from which a couple is in the mood. */
  threshold: number;
  /** How far above the couple's lowest level that must be too, since some pairs always sound fond or curt. */
  rise: number;
  /** How much a phase in the mood must have above the threshold, summed over its episodes. */
  support: number;
  /** Of a step, in squared error, for each doubling of the number of episodes. */
  cost: number;
}

function logOddsOf({ logOdds }: Pick<Tone, "logOdds">, mood: Mood): number {
  let odds = 0;
  for (const kind of KINDS_OF_MOOD[mood]) odds += Math.exp(logOdds[KINDS.indexOf(kind)]!);
  return Math.log(odds);
}

const SIGNALS = {
  romance: { valueOf: (tone) => logOddsOf(tone, "romance"), threshold: -0.6, rise: 0.7, support: 1.3, cost: 0.6 },
  enmity: {
    valueOf: (tone) => logOddsOf(tone, "enmity") - 2 * tone.warmth,
    threshold: -0.8,
    rise: 1.5,
    support: 1.5,
    cost: 1.4,
  },
} satisfies Record<string, Signal>;

const BOUNDS = { least: -5, most: 3 };
/** With this much evidence an episode has half its full weight. */
const HALF_WEIGHT_AMOUNT = 8;
/** A shorter phase between two others is an odd week: a dream, a pretence or a quarrel. */
const SHORTEST_PHASE = 4;
/** Two people who have only just met are not yet anything that could change. */
const SHORTEST_OPENING = 3;
/** How often breaking up must be spoken of within three episodes: by itself, or where the romance has faded too. */
const PARTINGS = { alone: 4, withFading: 2.5 };
/** A couple that sounds no fonder than this for this long has parted, although no one said so. */
const FADED = { below: -1.4, episodes: 8 };
/** After this long together, only a break-up parts a couple who are said to be married. */
const SETTLED_EPISODES = 16;

function runsOf<Value>(values: readonly Value[]): Array<{ value: Value; start: number; end: number }> {
  const starts: number[] = [];
  values.forEach((value, at) => (at === 0 || value !== values[at - 1]) && starts.push(at));
  return starts.map((start, index) => ({ value: values[start]!, start, end: starts[index + 1] ?? values.length }));
}

/** For each episode, whether the couple is in the signal's mood. */
function follow(tones: readonly Tone[], signal: Signal): boolean[] {
  const observations = tones.map((tone) => ({
    value: Math.max(BOUNDS.least, Math.min(BOUNDS.most, signal.valueOf(tone))),
    weight: tone.amount / (tone.amount + HALF_WEIGHT_AMOUNT),
  }));
  const levels = fitSteps(observations, signal.cost * Math.log2(tones.length));
  const lowest = levels.reduce((one, other) => Math.min(one, other));
  if (lowest >= signal.threshold + signal.rise) return levels.map(() => true);
  const inMood = levels.map((level) => level >= Math.max(signal.threshold, lowest + signal.rise));
  for (const { value, start, end } of runsOf(inMood)) {
    const support = total(observations.slice(start, end), (each) => each.weight * (each.value - signal.threshold));
    if (value && support < signal.support) inMood.fill(false, start, end);
  }
  return inMood.includes(true) ? inMood : levels.map(() => lowest >= signal.threshold);
}

/** One episode's talk of breaking up may be about the past, or someone else. A real one is talked of in the next too. */
function isBreakUp(tones: readonly Tone[], at: number, isFond: boolean): boolean {
  if (tones[at]!.partings < 1) return false;
  const spoken = tones.slice(at, at + 3).filter(({ partings }) => partings > 0);
  const isEnough = total(spoken, ({ partings }) => partings) >= (isFond ? PARTINGS.alone : PARTINGS.withFading);
  return isEnough && (spoken.length > 1 || at === tones.length - 1);
}

/** Settled couples sound much like friends, so a romance lasts until a break-up, and only a new rise begins another. */
function followRomance(tones: readonly Tone[], areWed: boolean): boolean[] {
  const together: boolean[] = [];
  let since: number | null = null;
  for (const { value: isFond, start, end } of runsOf(follow(tones, SIGNALS.romance))) {
    const hasFaded =
      end - start >= FADED.episodes && SIGNALS.romance.valueOf(meanTone(tones.slice(start, end))) < FADED.below;
    const isLasting = end - start >= SHORTEST_PHASE || start === 0 || end === tones.length;
    if (isFond && isLasting) since ??= start;
    else if (!isFond && hasFaded && !(areWed && start - (since ?? start) >= SETTLED_EPISODES)) since = null;
    for (let at = start; at < end; at++) {
      // As a romance begins, the talk of breaking up is about the one before.
      if (since !== null && at - since >= SHORTEST_PHASE && isBreakUp(tones, at, isFond)) since = null;
      together.push(since !== null);
    }
  }
  return together;
}

/** A marriage lasts from the wedding to the end of its romance. Two who were married all along had none before it. */
function markMarriages(moods: Mood[], tones: readonly Tone[], wedlock: Wedlock): void {
  const romances = runsOf(moods).filter(({ value }) => value === "romance");
  romances.forEach(({ start, end }, index) => {
    const wedding = weddingAmong(tones, wedlock === "always" && index === 0 ? 0 : start, end);
    if (wedding === undefined) return;
    const hasCourtship = wedding - start >= SHORTEST_PHASE;
    moods.fill("marriage", hasCourtship ? wedding : Math.min(start, wedding), end);
  });
}

/** Divides a couple's episodes, given in order, into phases. Relatives have no romance. */
export function phasesOf(tones: readonly Tone[], { areKin, areWed, wedlock }: Bonds): Phase[] {
  const [romance, enmity] = [areKin ? [] : followRomance(tones, areWed), follow(tones, SIGNALS.enmity)];
  const moods = tones.map((_, at): Mood => (romance[at] ? "romance" : enmity[at] ? "enmity" : "peace"));
  for (const { start, end } of runsOf(moods).slice(1, -1)) {
    if (end - start < SHORTEST_PHASE) moods.fill(moods[start - 1]!, start, end);
  }
  if (wedlock !== "never") markMarriages(moods, tones, wedlock);
  const [first, second] = runsOf(moods);
  if (second && second.start < SHORTEST_OPENING) moods.fill(second.value, 0, first!.end);
  return runsOf(moods).map(({ value, start, end }) => ({ mood: value, start, end }));
}
