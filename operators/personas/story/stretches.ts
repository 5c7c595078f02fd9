import type { Diction } from "../encoder/diction.js";
import { type CastEvidence, type Evidence, pooled } from "../encoder/evidence.js";
import { ChangePoints, LEAST_STEPS } from "./change-points.js";
import type { PersonaClassifier } from "./persona-classifier.js";

/** A persona is stated once it is this likely, and until it is less likely than that. */
const CLEAR = 0.16;
const STILL_CLEAR = 0.08;
/** How many times as likely another persona must be to replace one that has held for long. */
const MOST_LEAD = 1.75;
const STEPS_TO_SETTLE = 20;
/** In nats of evidence. A settled stretch pays more the longer it is, because it offers more chances of a lucky run. */
const SHIFT_PRICE = 3.15;
const PRICE_PER_DOUBLING = 2.5;
/** Few characters change twice, and someone whose subject changes every season would seem to do so often. */
const PRICE_OF_ANOTHER = 3;

/** A character in one work of their story. */
export interface Step {
  evidence: Evidence;
  diction?: Diction;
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

/** It must also be well above an even share, which matters when there are few personas. */
export const isLikelyEnough = (posterior: Float64Array, persona: number, least = CLEAR): boolean =>
  posterior[persona]! >= Math.max(least, (1 + 2 * least) / posterior.length);

/**
 * Cuts a timeline where the character changes. It reads the steps in order and never looks ahead, so a further step
 * can end the last stretch or change its persona, and cannot touch those before it. It yields after each step.
 */
export function* stretchesSoFar(steps: readonly Step[], classifier: PersonaClassifier): Generator<Stretch[]> {
  const closed: Stretch[] = [];

  function extend(stretch: Stretch | undefined, step: number, settled: number): Stretch {
    const { cast, evidence: own } = steps[step]!;
    const evidence = stretch ? pooled(stretch.evidence, own) : own;
    const posterior = classifier.posterior(evidence, cast);
    const first = stretch?.first ?? step;
    // A return to the last persona would erase the shift, so it has to be a shift of its own.
    const rival = likeliest(posterior, closed.at(-1)?.persona);
    const lead = 1 + (MOST_LEAD - 1) * settled;
    const persona = stretch && posterior[rival]! <= lead * posterior[stretch.persona]! ? stretch.persona : rival;
    const isClear = isLikelyEnough(posterior, persona, stretch?.isClear ? STILL_CLEAR : CLEAR);
    return { first, end: step + 1, evidence, cast, posterior, persona, isClear };
  }

  /** The open stretch as it stood after each of its steps. */
  let history: Stretch[] = [];
  let changes = new ChangePoints(classifier.encoder.manner, classifier.prior);

  /** `settled`, from 0 to 1, is how firmly the persona of the step before is held. */
  function read(step: number, settled: number): void {
    const { evidence, diction, cast } = steps[step]!;
    history.push(extend(history.at(-1), step, settled));
    if (steps.length >= 2 * LEAST_STEPS)
      changes.push(evidence.speech, diction, evidence.plot && classifier.posterior(evidence, cast));
  }

  /** The open stretch as it stood before a shift, if there has been one. */
  function beforeShift(): Stretch | undefined {
    const change = changes.likeliest();
    const doublings = Math.max(0, Math.log2(history.length / STEPS_TO_SETTLE));
    const price = SHIFT_PRICE + PRICE_PER_DOUBLING * doublings + (closed.length > 0 ? PRICE_OF_ANOTHER : 0);
    if (!change || change.evidence < price) return undefined;
    const [before, open] = [history[change.step - 1]!, history.at(-1)!];
    const since = classifier.posterior(pooled(open.evidence, before.evidence, -1), open.cast);
    return likeliest(since) === before.persona ? undefined : before;
  }

  /** A change may wear off too slowly to show as another. It has ended once the former persona leads again by far. */
  function beforeReturn(): Stretch | undefined {
    const [former, { posterior, persona }] = [closed.at(-1)?.persona, history.at(-1)!];
    if (former === undefined || history.length < 2 * LEAST_STEPS) return undefined;
    if (posterior[former]! <= MOST_LEAD * posterior[persona]!) return undefined;
    return history.at(-1 - Math.min(STEPS_TO_SETTLE, history.length >> 1));
  }

  for (let step = 0; step < steps.length; step++) {
    read(step, Math.min(1, step / STEPS_TO_SETTLE));
    const before = beforeShift() ?? beforeReturn();
    if (before) {
      closed.push(before);
      history = [];
      changes = new ChangePoints(classifier.encoder.manner, classifier.prior);
      for (let again = before.end; again <= step; again++) read(again, 0);
    }
    yield [...closed, history.at(-1)!];
  }
}

export const stretchesOf = (steps: readonly Step[], classifier: PersonaClassifier): Stretch[] =>
  [...stretchesSoFar(steps, classifier)].at(-1) ?? [];
