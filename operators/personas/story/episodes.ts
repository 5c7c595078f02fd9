// What is said of a character at one step of a stretch.
import { TRAITS } from "../../../schemas/traits.js";
import { addScaled, embeddingOf, type Evidence } from "../encoder/evidence.js";
import { type PersonaClassifier } from "./persona-classifier.js";
import { isLikelyEnough, likeliest, type Step, type Stretch } from "./stretches.js";

/** The chance that an episode has the character out of character. */
const OUT_OF_CHARACTER = 0.1;
/** How many times as likely another persona must be in one episode to displace the stretch's. */
const LEAD = 5;
/** Traits at a step draw on this many steps to each side, and the nearer the more. */
export const REACH = 5;
/** How much evidence, in words and in tuples, takes the traits halfway from the stretch's to those of the nearby steps. */
const HALFWAY = { speech: 2500, plot: 20 };

export type Opinion = Pick<Stretch, "posterior" | "persona" | "isClear">;

export function opinionAt({ evidence, cast }: Step, stretch: Stretch, classifier: PersonaClassifier): Opinion {
  const steps = stretch.end - stretch.first;
  if (steps === 1) return stretch;
  const own = classifier.posterior(evidence, cast);
  // The stretch's posterior has counted this step already, and the more so the shorter it is.
  const weights = classifier.prior.map((prior, persona) => {
    const expected = (1 - OUT_OF_CHARACTER) * stretch.posterior[persona]! + OUT_OF_CHARACTER * prior;
    return prior && expected * (own[persona]! / prior) ** (1 - 1 / steps);
  });
  const sum = weights.reduce((one, other) => one + other);
  const posterior = weights.map((weight) => weight / sum);
  const rival = likeliest(posterior);
  const departs = posterior[rival]! > LEAD * posterior[stretch.persona]! && isLikelyEnough(posterior, rival, 0.5);
  return departs ? { posterior, persona: rival, isClear: true } : stretch;
}

/** The first columns of an embedding, which are the traits. */
export function traitsAt(steps: readonly Step[], step: number, stretch: Stretch): Float32Array {
  // A short story has too few steps to be smoothed as much.
  const reach = Math.min(REACH, Math.ceil((stretch.end - stretch.first) / 6));
  const nearby: Evidence = { ...stretch.evidence };
  for (const source of ["speech", "plot"] as const) {
    const whole = stretch.evidence[source];
    if (!whole) continue;
    const vector = new Float32Array(TRAITS.length);
    let size = Math.min(HALFWAY[source], whole.size / 4);
    addScaled(vector, whole.vector, size / whole.size);
    for (let other = Math.max(stretch.first, step - reach); other < Math.min(stretch.end, step + reach + 1); other++) {
      const sum = steps[other]!.evidence[source];
      const nearness = 1 - Math.abs(other - step) / (reach + 1);
      if (sum) addScaled(vector, sum.vector, nearness);
      size += nearness * (sum?.size ?? 0);
    }
    nearby[source] = { size: whole.size, vector: vector.map((value) => (value * whole.size) / size) };
  }
  return embeddingOf(nearby, stretch.cast, TRAITS.length);
}
