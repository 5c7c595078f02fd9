import type { Diction } from "../encoder/diction.js";
import { type CastEvidence, type Evidence, pooled } from "../encoder/evidence.js";
import { ChangePoints, LEAST_STEPS, WINDOW } from "./change-points.js";
import type { PersonaClassifier } from "./persona-classifier.js";
import { Tail } from "./tail.js";

/** A persona is stated once it is this likely, and until it is less likely than that. */
const CLEAR = 0.16;
const STILL_CLEAR = 0.07;
/** How many times as likely another persona must be to replace one that has held for long. */
const MOST_LEAD = 2;
const STEPS_TO_SETTLE = 20;
/** In nats of evidence. A settled stretch pays more the longer it is, because it offers more chances of a lucky run. */
const SHIFT_PRICE = 3.15;
const PRICE_PER_DOUBLING = 3.5;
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

/** Where the reading of a timeline stands after some step. It never changes, so a reading can go on from any. */
export interface Bookmark {
  closed: readonly Stretch[];
  /** The open stretch as it stood after each of its steps. */
  history: Tail<Stretch>;
  /** Absent in a timeline that is too short to have any. */
  changes: ChangePoints | undefined;
}

export const stretchesAt = ({ closed, history }: Bookmark): Stretch[] => [...closed, history.at(-1)!];

/** The open stretch as it stood before a shift, if there has been one. */
function beforeShift({ closed, history, changes }: Bookmark, classifier: PersonaClassifier): Stretch | undefined {
  const change = changes?.likeliest();
  const doublings = Math.max(0, Math.log2(history.length / STEPS_TO_SETTLE));
  const price = SHIFT_PRICE + PRICE_PER_DOUBLING * doublings + (closed.length > 0 ? PRICE_OF_ANOTHER : 0);
  if (!change || change.evidence < price) return undefined;
  const [before, open] = [history.at(change.step - 1)!, history.at(-1)!];
  const since = classifier.posterior(pooled(open.evidence, before.evidence, -1), open.cast);
  return likeliest(since) === before.persona ? undefined : before;
}

/** A change may wear off too slowly to show as another. It has ended once the former persona leads again by far. */
function beforeReturn({ closed, history }: Bookmark): Stretch | undefined {
  const [former, { posterior, persona }] = [closed.at(-1)?.persona, history.at(-1)!];
  if (former === undefined || history.length < 2 * LEAST_STEPS) return undefined;
  if (posterior[former]! <= MOST_LEAD * posterior[persona]!) return undefined;
  return history.at(-1 - Math.min(STEPS_TO_SETTLE, history.length >> 1));
}

/**
 * Cuts a timeline where the character changes. It reads the steps in order and never looks ahead, so a further step
 * can end the last stretch or change its persona, and cannot touch those before it. It yields after each step.
 */
export function* readTimeline(
  steps: readonly Step[],
  classifier: PersonaClassifier,
  from?: Bookmark,
): Generator<Bookmark> {
  const opening = (closed: readonly Stretch[]): Bookmark => ({
    closed,
    history: new Tail(1 + Math.max(WINDOW, STEPS_TO_SETTLE)),
    changes:
      steps.length < 2 * LEAST_STEPS ? undefined : ChangePoints.none(classifier.encoder.manner, classifier.prior),
  });

  /** `settled`, from 0 to 1, is how firmly the persona of the step before is held. */
  function read({ closed, history, changes }: Bookmark, step: number, settled: number): Bookmark {
    const { cast, diction, evidence: own } = steps[step]!;
    const stretch = history.at(-1);
    const evidence = stretch ? pooled(stretch.evidence, own) : own;
    const posterior = classifier.posterior(evidence, cast);
    // A return to the last persona would erase the shift, so it has to be a shift of its own.
    const rival = likeliest(posterior, closed.at(-1)?.persona);
    const lead = 1 + (MOST_LEAD - 1) * settled;
    const persona = stretch && posterior[rival]! <= lead * posterior[stretch.persona]! ? stretch.persona : rival;
    const isClear = isLikelyEnough(posterior, persona, stretch?.isClear ? STILL_CLEAR : CLEAR);
    const first = stretch?.first ?? step;
    return {
      closed,
      history: history.with({ first, end: step + 1, evidence, cast, posterior, persona, isClear }),
      changes: changes?.after(own.speech, diction, own.plot && classifier.posterior(own, cast)),
    };
  }

  let bookmark = from ?? opening([]);
  for (let step = bookmark.history.at(-1)?.end ?? 0; step < steps.length; step++) {
    bookmark = read(bookmark, step, Math.min(1, step / STEPS_TO_SETTLE));
    const before = beforeShift(bookmark, classifier) ?? beforeReturn(bookmark);
    if (before) {
      bookmark = opening([...bookmark.closed, before]);
      for (let again = before.end; again <= step; again++) bookmark = read(bookmark, again, 0);
    }
    yield bookmark;
  }
}
