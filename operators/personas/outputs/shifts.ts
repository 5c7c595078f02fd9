import { sharesOf, type PersonaEstimate } from "./persona-estimate.js";

/** The chance that an appearance's persona is beside the point: an episode can put anyone in an unusual spot. */
const STRAY = 0.5;
/** A shift must explain more than this many certain appearances that agree on the new persona. */
const APPEARANCES_PER_SHIFT = 2;

/**
 * The persona that lasts at each step of a timeline: the best path of a hidden Markov model that pays for each shift.
 * The price rises with the timeline's length, because a long one offers more chances of a lucky run.
 */
export function lastingPersonas(timeline: readonly PersonaEstimate[], personas: number): number[] {
  const support = (probability: number) => Math.log1p((probability * personas * (1 - STRAY)) / STRAY);
  const price = APPEARANCES_PER_SHIFT * support(1) + Math.log(timeline.length);
  const scores = new Float64Array(personas);
  const steps = timeline.map((verdict) => {
    const leader = scores.indexOf(Math.max(...scores));
    const afterShift = scores[leader]! - price;
    const shifted = new Uint8Array(personas);
    scores.forEach((score, persona) => {
      shifted[persona] = Number(afterShift > score);
      scores[persona] = Math.max(score, afterShift);
    });
    for (const share of sharesOf(verdict)) scores[share.persona]! += support(share.probability);
    return { leader, shifted };
  });

  let persona = scores.indexOf(Math.max(...scores));
  const path: number[] = [];
  for (const { leader, shifted } of steps.reverse()) {
    path.push(persona);
    if (shifted[persona]) persona = leader;
  }
  return path.reverse();
}
