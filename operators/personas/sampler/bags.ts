import type { Appearance, Tuple } from "../../../schemas/records.js";
import { neutralWord } from "../encoder/neutral-words.js";
import { personaLimits } from "./model.js";

/** The paper's threshold. The sampler does not see an appearance with fewer. */
export const MIN_TUPLES = 3;

export type BagTuple = Pick<Tuple, "role" | "word" | "sentence">;

/** What the model sees of one appearance. */
export interface Bag {
  tuples: BagTuple[];
  features: string[];
}

/** What the model sees of one document. */
export interface Bags {
  inScript: boolean;
  bags: Bag[];
}

/** What the model is shown of an appearance. */
export interface BagPreset {
  /** Null leaves the appearance out. */
  chooseTuples(tuples: readonly BagTuple[]): BagTuple[] | null;
  usesGender: boolean;
}

/** A word once used of a character tends to be used again, which the model would take for fresh evidence. */
const REPEATS = 2;

function withinLimit(tuples: BagTuple[]): BagTuple[] {
  const share = personaLimits.tuplesPerAppearance / tuples.length;
  if (share >= 1) return tuples;
  const thinned = tuples.filter((_, index) => Math.floor((index + 1) * share) > Math.floor(index * share));
  return thinned.slice(0, personaLimits.tuplesPerAppearance);
}

export const DEFAULT_BAGS: BagPreset = {
  usesGender: false,
  chooseTuples(tuples) {
    if (tuples.length < MIN_TUPLES) return null;
    const seen = new Map<string, number>();
    return withinLimit(
      tuples.flatMap(({ role, word: written, sentence }) => {
        const word = role === "attribute" ? neutralWord(written) : written;
        const times = (seen.get(role + word) ?? 0) + 1;
        seen.set(role + word, times);
        return word !== "" && times <= REPEATS ? [{ role, word, sentence }] : [];
      }),
    );
  },
};

/** Every use of the corpus's most frequent words, as they are written. */
export function paperBags(corpus: Iterable<readonly BagTuple[]>, size: number): BagPreset {
  const uses = new Map<string, number>();
  for (const tuples of corpus) for (const { word } of tuples) uses.set(word, (uses.get(word) ?? 0) + 1);
  uses.delete("");
  const frequent = new Map([...uses].sort((one, other) => other[1] - one[1]).slice(0, size));
  return {
    usesGender: true,
    chooseTuples(tuples) {
      const kept = tuples.filter(({ word }) => frequent.has(word));
      return kept.length < MIN_TUPLES ? null : withinLimit(kept);
    },
  };
}

/** Every appearance has this feature, so that its weights are the regression's intercepts. */
export const INTERCEPT = "intercept";

/** Without it, a document with no genres would count as one that is known to be of none, which is a type of its own. */
export const GENRES_UNKNOWN = "genres unknown";

/** The last feature of every appearance in a script, which is how the kernel finds it. */
export const IN_SCRIPT = "in a script";

export const isGenre = (feature: string): boolean => feature.startsWith("genre:");

/** A missing gender or age is left out. A name is never a feature. */
export function featuresOf(genres: readonly string[], { gender, age }: Pick<Appearance, "gender" | "age">): string[] {
  const features = [INTERCEPT, ...new Set(genres.map((genre) => `genre:${genre.toLowerCase()}`))];
  if (genres.length === 0) features.push(GENRES_UNKNOWN);
  if (gender !== null) features.push(`gender:${gender}`);
  if (age !== null && age >= 0) features.push(`age:${10 * Math.floor(age / 10)}s`);
  return features;
}
