import { dot } from "../../numbers.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import type { Diction } from "../encoder/diction.js";
import { type Sum } from "../encoder/evidence.js";
import { DictionTest } from "./diction-test.js";
import { Tail } from "./tail.js";

/** In words: an episode's own subject colours all that is said in it, so no episode counts for more. */
const EPISODE_WORDS = 1500;
/** Anyone's speech wanders over the years. This is its variance, as a share of that between two speakers. */
const DRIFT = 0.1;
/** The chance that one summary's persona is beside the point: an episode can put anyone in an unusual spot. */
const STRAY = 0.5;
/** One episode is taken to depart from the others by at most this many times the usual variance, so it alone is no change. */
const MOST_DEPARTURE = 2.5;
export const LEAST_STEPS = 3;
/** A change is looked for only this far back, which bounds the work of a step. */
export const WINDOW = 16;
/** What a unit of contrast in diction is worth. */
const NATS_PER_CONTRAST = 30;

/** The sums of a timeline up to some step. */
interface Prefix {
  /** The precision of `manner`, in words. */
  weight: number;
  manner: Float32Array;
  /** For each persona, how well it explains the summaries, in nats. */
  support: Float32Array;
}

export interface ChangePoint {
  /** How many steps come before the change. */
  step: number;
  /** The log of the Bayes factor for a change there, against none. */
  evidence: number;
}

/** Finds where in a stretch a character's manner of speech, or their part in the plots, differs most before and after. */
export class ChangePoints {
  private constructor(
    private readonly manner: CharacterEncoder["manner"],
    private readonly prior: Float64Array,
    private readonly prefixes: Tail<Prefix>,
    private readonly diction: DictionTest,
    private readonly hasSummaries: boolean,
  ) {}

  static none(manner: CharacterEncoder["manner"], prior: Float64Array): ChangePoints {
    const empty = { weight: 0, manner: new Float32Array(manner.axes.length), support: new Float32Array(prior.length) };
    return new ChangePoints(manner, prior, new Tail(WINDOW + 1, [empty]), DictionTest.over(WINDOW), false);
  }

  /** With one more step. `posterior` is what its summary says alone. */
  after(speech: Sum | undefined, diction: Diction | undefined, posterior: Float64Array | undefined): ChangePoints {
    let { weight, manner, support } = this.prefixes.at(-1)!;
    if (speech) {
      const precision = 1 / (1 / speech.size + 1 / EPISODE_WORDS);
      const usual = manner.map((sum) => sum / (weight || 1));
      const departure = usual.map((mean, axis) => dot(this.manner.axes[axis]!, speech.vector) / speech.size - mean);
      const expected = departure.length * (1 / precision + 1 / weight);
      const kept = Math.min(1, Math.sqrt((MOST_DEPARTURE * expected) / dot(departure, departure)));
      weight += precision;
      manner = manner.map((sum, axis) => sum + precision * (usual[axis]! + kept * departure[axis]!));
    }
    if (posterior) {
      support = support.map(
        (sum, persona) => sum + Math.log(STRAY + ((1 - STRAY) * posterior[persona]!) / (this.prior[persona]! || 1)),
      );
    }
    const prefixes = this.prefixes.with({ weight, manner, support });
    const hasSummaries = this.hasSummaries || posterior !== undefined;
    return new ChangePoints(this.manner, this.prior, prefixes, this.diction.after(diction), hasSummaries);
  }

  likeliest(): ChangePoint | undefined {
    const end = this.prefixes.length - 1;
    const last = this.prefixes.at(-1)!;
    let withoutDiction: ChangePoint = { step: end, evidence: -Infinity };
    let withDiction = withoutDiction;
    // Steps that are too late to count are tried too, or the first sign of a change would be dated too early.
    for (let step = Math.max(LEAST_STEPS, end - WINDOW); step < end; step++) {
      const middle = this.prefixes.at(step)!;
      const evidence = this.bySpeech(middle, last) + (this.hasSummaries ? byPlots(middle, last) : 0);
      const all = evidence + NATS_PER_CONTRAST * this.diction.contrastAt(step);
      if (evidence > withoutDiction.evidence) withoutDiction = { step, evidence };
      if (all > withDiction.evidence) withDiction = { step, evidence: all };
    }
    if (this.diction.isDecisiveAt(withDiction.step)) return withDiction;
    return withoutDiction.step <= end - LEAST_STEPS ? withoutDiction : undefined;
  }

  /** Along each axis the two means differ by a Gaussian, whose variance a change raises by that between speakers. */
  private bySpeech(middle: Prefix, end: Prefix): number {
    const [before, after] = [middle.weight, end.weight - middle.weight];
    if (before <= 0 || after <= 0) return 0;
    const noise = 1 / before + 1 / after;
    const { spread } = this.manner;
    let [fit, occam] = [0, 1];
    for (let axis = 0; axis < spread.length; axis++) {
      const gap = (end.manner[axis]! - middle.manner[axis]!) / after - middle.manner[axis]! / before;
      const same = noise + 2 * DRIFT * spread[axis]!;
      const changed = same + 2 * spread[axis]!;
      fit += gap * gap * (1 / same - 1 / changed);
      occam *= same / changed;
    }
    return (fit + Math.log(occam)) / 2;
  }
}

function bestSupport(to: Prefix, from?: Prefix): number {
  let best = -Infinity;
  for (let persona = 0; persona < to.support.length; persona++)
    best = Math.max(best, to.support[persona]! - (from?.support[persona] ?? 0));
  return best;
}

const byPlots = (middle: Prefix, end: Prefix) => bestSupport(middle) + bestSupport(end, middle) - bestSupport(end);
