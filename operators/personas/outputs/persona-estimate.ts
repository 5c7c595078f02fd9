import type { Assignment, OddTuple, PersonaShare } from "../../../schemas/records.js";
import type { Weighing } from "../sampler/sampler.js";

const RUNNERS_UP = 3;
const LEAST_SHARE = 0.01;
const ODD_TUPLES = 3;
/** In bits: the word must be at most half as likely under this persona as under the average one. */
const LEAST_SURPRISE = 1;
/** How far another persona must lead the published one, and how far its probability must move, to be news. */
const REAL_LEAD = 0.1;
const REAL_MOVE = 0.25;

/** The part of an assignment that the model decides. */
export type PersonaEstimate = Pick<Assignment, "persona" | "probability" | "runnersUp" | "tuples" | "atOdds">;

export const TOO_LITTLE_TEXT: PersonaEstimate = { persona: null, probability: 0, runnersUp: [], tuples: 0, atOdds: [] };

export const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

/** The likeliest personas, best first. There is always one. */
export function topShares(probabilities: ArrayLike<number>, most: number): PersonaShare[] {
  let best = 0;
  for (let persona = 1; persona < probabilities.length; persona++) {
    if (probabilities[persona]! > probabilities[best]!) best = persona;
  }
  const shares: PersonaShare[] = [];
  for (let persona = 0; persona < probabilities.length; persona++) {
    const probability = probabilities[persona]!;
    if (persona === best || probability >= LEAST_SHARE) shares.push({ persona, probability: rounded(probability) });
  }
  return shares.sort((one, other) => other.probability - one.probability).slice(0, most);
}

function oddTuples({ bag, surprise }: Weighing, persona: number): OddTuple[] {
  const odd: OddTuple[] = [];
  bag.tuples.forEach((tuple, index) => {
    const bits = surprise(index, persona);
    const repeated = () => odd.some(({ role, word }) => role === tuple.role && word === tuple.word);
    if (bits >= LEAST_SURPRISE && !repeated()) odd.push({ ...tuple, surprise: rounded(bits) });
  });
  return odd.sort((one, other) => other.surprise - one.surprise).slice(0, ODD_TUPLES);
}

export function estimateOf(weighing: Weighing, posterior = weighing.posterior): PersonaEstimate {
  const [best, ...runnersUp] = topShares(posterior, 1 + RUNNERS_UP);
  const { persona, probability } = best!;
  return { persona, probability, runnersUp, tuples: weighing.bag.tuples.length, atOdds: oddTuples(weighing, persona) };
}

export const sharesOf = ({ persona, probability, runnersUp }: PersonaEstimate): PersonaShare[] =>
  persona === null ? [] : [{ persona, probability }, ...runnersUp];

/** Sampling noise moves every posterior a little, and subscribers should not hear of that. */
export function isRealChange(published: PersonaEstimate, now: PersonaEstimate): boolean {
  if (published.tuples !== now.tuples) return true;
  if (published.persona === null || now.persona === null) return published.persona !== now.persona;
  const standing = sharesOf(now).find(({ persona }) => persona === published.persona)?.probability ?? 0;
  return now.probability - standing > REAL_LEAD || Math.abs(standing - published.probability) > REAL_MOVE;
}
