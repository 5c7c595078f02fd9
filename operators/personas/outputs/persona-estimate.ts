import type { Assignment, OddTuple, PersonaShare } from "../../../schemas/records.js";
import { rounded } from "../../numbers.js";
import type { Posterior } from "../sampler/sampler.js";
import type { Opinion } from "../story/episodes.js";
import { likeliest } from "../story/stretches.js";

const RUNNERS_UP = 3;
const BY_TUPLES = 6;
const LEAST_SHARE = 0.01;
const ODD_TUPLES = 3;
/** In bits: the word must be at most half as likely under this persona as under the average one. */
const LEAST_SURPRISE = 1;
/** How much probability must have changed hands for the sampler's shares to be news. */
const REAL_MOVE = 0.4;

export type PersonaEstimate = Pick<Assignment, "persona" | "probability" | "runnersUp">;

export const TOO_LITTLE_TEXT: PersonaEstimate = { persona: null, probability: 0, runnersUp: [] };

/** The likeliest personas, best first. There is always one. */
export function topShares(probabilities: ArrayLike<number>, most: number): PersonaShare[] {
  const best = likeliest(probabilities);
  const shares: PersonaShare[] = [];
  for (let persona = 0; persona < probabilities.length; persona++) {
    const probability = probabilities[persona]!;
    if (persona === best || probability >= LEAST_SHARE) shares.push({ persona, probability: rounded(probability) });
  }
  return shares.sort((one, other) => other.probability - one.probability).slice(0, most);
}

export function estimateOf({ posterior, persona, isClear }: Opinion): PersonaEstimate {
  const shares = topShares(posterior, 1 + RUNNERS_UP);
  if (!isClear) return { ...TOO_LITTLE_TEXT, runnersUp: shares.slice(0, RUNNERS_UP) };
  const runnersUp = shares.filter((share) => share.persona !== persona).slice(0, RUNNERS_UP);
  return { persona, probability: rounded(posterior[persona]!), runnersUp };
}

export const sharesOf = ({ persona, probability, runnersUp }: PersonaEstimate): PersonaShare[] =>
  persona === null ? runnersUp : [{ persona, probability }, ...runnersUp];

export const sharesByTuples = (probabilities: ArrayLike<number>): PersonaShare[] => topShares(probabilities, BY_TUPLES);

/** Sampling noise moves every posterior a little, and subscribers should not hear of that. */
export function hasMoved(published: readonly PersonaShare[], probabilities: ArrayLike<number>): boolean {
  let [listed, kept] = [0, 0];
  for (const { persona, probability } of published) {
    listed += probability;
    kept += Math.min(probability, probabilities[persona]!);
  }
  return (
    listed - kept > REAL_MOVE || probabilities[likeliest(probabilities)]! - (published[0]?.probability ?? 0) > REAL_MOVE
  );
}

export function oddTuples({ tuples, surprise }: Posterior, persona: number): OddTuple[] {
  const odd: OddTuple[] = [];
  tuples.forEach((tuple, index) => {
    const bits = surprise(index, persona);
    const repeated = () => odd.some(({ role, word }) => role === tuple.role && word === tuple.word);
    if (bits >= LEAST_SURPRISE && !repeated()) odd.push({ surprise: rounded(bits), ...tuple });
  });
  return odd.sort((one, other) => other.surprise - one.surprise).slice(0, ODD_TUPLES);
}
