import { type CastEvidence, type Evidence, pooled } from "../encoder/evidence.js";
import { ChangePoints } from "./change-points.js";
import type { PersonaClassifier } from "./persona-classifier.js";

/** A persona is stated once it is this likely, and until it is less likely than that. */
const CLEAR = 0.17;
const STILL_CLEAR = 0.12;
/** How many times as likely another persona must be to replace one that has held for long. */
const MOST_LEAD = 1.6;
const STEPS_TO_SETTLE = 20;
/** In nats of evidence. A longer stretch pays more, because it offers more chances of a lucky run. */
const SHIFT_PRICE = 4;

/** A character in one work of their story. */
export interface Step {
  evidence: Evidence;
  /** Of the whole story up to and including this work. */
  cast: CastEvidence;
}

/** A run of steps over which one persona holds. */
export interface Stretch {
  first: number;
  /** The step after its last. */
  end: number;
  evidence: Evidence;
  cast: CastEvidence;
  posterior: Float64Array;
  persona: number;
  /** False when the evidence is thin or divided. */
  isClear: boolean;
}

export function likeliest(posterior: ArrayLike<number>, except?: number): number {
  let best = except === 0 ? 1 : 0;
  for (let persona = best + 1; persona < posterior.length; persona++) {
    if (persona !== except && posterior[persona]! > posterior[best]!) best = persona;
  }
  return best;
}

/** Beside an even share too, which matters when there are few personas. */
export const isLikelyEnough = (posterior: Float64Array, persona: number, least = CLEAR): boolean =>
  posterior[persona]! >= least + Math.max(0, 1.2 / posterior.length - STILL_CLEAR);

/**
 * Cuts a timeline where the character changes. It reads the steps in order and never looks ahead, so a further step
 * can end the last stretch or change its persona, and cannot touch those before it.
 */
export function stretchesOf(steps: readonly Step[], classifier: PersonaClassifier): Stretch[] {
  const closed: Stretch[] = [];

  function extend(stretch: Stretch | undefined, step: number): Stretch {
    const { cast, evidence: own } = steps[step]!;
    const evidence = stretch ? pooled(stretch.evidence, own) : own;
    const posterior = classifier.posterior(evidence, cast);
    const first = stretch?.first ?? step;
    // A return to the last persona would erase the shift, so it has to be a shift of its own.
    const rival = likeliest(posterior, closed.at(-1)?.persona);
    const lead = 1 + (MOST_LEAD - 1) * Math.min(1, (step - first) / STEPS_TO_SETTLE);
    const persona = stretch && posterior[rival]! <= lead * posterior[stretch.persona]! ? stretch.persona : rival;
    const isClear = isLikelyEnough(posterior, persona, stretch?.isClear ? STILL_CLEAR : CLEAR);
    return { first, end: step + 1, evidence, cast, posterior, persona, isClear };
  }

  /** The open stretch as it stood after each of its steps. */
  let history: Stretch[] = [];
  let changes = new ChangePoints(classifier.encoder.weights, classifier.prior);
  for (let step = 0; step < steps.length; step++) {
    const { evidence, cast } = steps[step]!;
    const open = extend(history.at(-1), step);
    history.push(open);
    if (steps.length === 1) break;
    changes.push(evidence.speech, evidence.plot && classifier.posterior(evidence, cast));
    const change = changes.likeliest();
    if (!change || change.evidence < SHIFT_PRICE + Math.log(history.length)) continue;
    const before = history[change.step - 1]!;
    if (likeliest(classifier.posterior(pooled(open.evidence, before.evidence, -1), cast)) === before.persona) continue;
    closed.push(before);
    history = [];
    changes = new ChangePoints(classifier.encoder.weights, classifier.prior);
    step = before.end - 1;
  }
  return [...closed, ...history.slice(-1)];
}
