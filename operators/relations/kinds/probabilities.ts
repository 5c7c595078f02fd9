import { FAMILY_KINDS, INVERSE_KIND, type KindName, KINDS } from "../../../schemas/kinds.js";
import { best, total } from "../../lists.js";
import type { Scores } from "./kind-model.js";

export type Probabilities = Record<KindName, number>;

/** One of each kind and its inverse: `parent` stands for `child` too. */
export const UNDIRECTED_KINDS = KINDS.filter((kind) => KINDS.indexOf(kind) <= KINDS.indexOf(INVERSE_KIND[kind]));

/** No one is two of a group to one person. */
const EXCLUSIVE = [FAMILY_KINDS, ["superior", "subordinate"], ["teacher", "student"]] as const;
/** Said once, a tie is probable but not sure: where the rest of the evidence is against it, it has often been misread. */
const STATED_PROBABILITY = { once: 0.65, often: 0.95 };
const SURE = 0.8;
const PHASE_PROBABILITY = 0.55;
/** What a series knows of two relatives holds in each of its episodes. */
const KIN_PROBABILITY = 0.9;

export const probabilitiesFrom = (probabilityOf: (kind: KindName, index: number) => number): Probabilities =>
  Object.fromEntries(KINDS.map((kind, index) => [kind, probabilityOf(kind, index)])) as Probabilities;

export function probabilitiesOf({ logOdds }: Pick<Scores, "logOdds">): Probabilities {
  const probabilities = probabilitiesFrom((_, index) => 1 / (1 + Math.exp(-logOdds[index]!)));
  for (const kinds of EXCLUSIVE) {
    const sum = total(kinds, (kind) => probabilities[kind]);
    if (sum > 1) for (const kind of kinds) probabilities[kind] /= sum;
  }
  return probabilities;
}

/** The model is too sure of works that it has not seen, and more so of dialogue. These were fitted on such works. */
export function calibrated(scores: Scores, hasDialogue: boolean): Scores {
  const [slope, shift] = hasDialogue ? [0.67, -0.15] : [0.9, -0.2];
  return { ...scores, logOdds: scores.logOdds.map((value) => slope * value + shift) };
}

export const asCorrected = (kinds: readonly KindName[]): Probabilities =>
  probabilitiesFrom((kind) => Number(kinds.includes(kind)));

/** Raises a family kind to `least`, and lowers the kinds that it excludes in step. */
function raised(probabilities: Probabilities, raisedKind: KindName, least: number): Probabilities {
  const known = probabilities[raisedKind];
  if (known >= least) return probabilities;
  const isExcluded = (kind: KindName) => FAMILY_KINDS.includes(kind) || kind === "lover";
  return probabilitiesFrom((kind) => {
    if (kind === raisedKind) return least;
    return probabilities[kind] * (isExcluded(kind) ? (1 - least) / (1 - known) : 1);
  });
}

/**
 * A stated tie outranks a guess. Where the texts state several, the model's own weighing of them stands. A guess that
 * the tie does not exclude stays if it is sure: a boss may be a lover too.
 */
function withStated(
  probabilities: Probabilities,
  stated: readonly KindName[],
  firmnessOf: (kind: KindName) => number,
): Probabilities {
  const [kind] = best(stated, 1, (each) => probabilities[each]);
  if (!kind) return probabilities;
  const { once, often } = STATED_PROBABILITY;
  const least = FAMILY_KINDS.includes(kind) ? often - (often - once) / Math.sqrt(Math.max(1, firmnessOf(kind))) : once;
  const guesses = FAMILY_KINDS.includes(kind) ? raised(probabilities, kind, least) : probabilities;
  const ofStated = Math.max(probabilities[kind], least);
  const capped = (guess: number) => (guess >= SURE ? guess : Math.min(guess, ofStated - 0.01));
  return probabilitiesFrom((each) => (each === kind ? ofStated : capped(guesses[each])));
}

export const withKin = (probabilities: Probabilities, kin: KindName | undefined): Probabilities =>
  kin ? raised(probabilities, kin, KIN_PROBABILITY) : probabilities;

/**
 * Adds the kinds of a story's phases and the stated ties. Settled lovers sound like friends, so a romance or a feud
 * that the story turns on is probable however it sounds. A marriage counts as the stated tie.
 */
export function withKnown(
  probabilities: Probabilities,
  kinds: readonly KindName[],
  stated: readonly KindName[] = [],
  firmnessOf: (kind: KindName) => number = () => 1,
): Probabilities {
  const least = (kind: KindName) => (kinds.includes(kind) ? PHASE_PROBABILITY : 0);
  const ofPhases = probabilitiesFrom((kind) => Math.max(probabilities[kind], least(kind)));
  return withStated(ofPhases, kinds.includes("spouse") ? ["spouse"] : stated, firmnessOf);
}
