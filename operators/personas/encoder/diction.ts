import { best, total } from "../../lists.js";
import type { PartTerms } from "./part-terms.js";
import type { EncoderWeights } from "./weights.js";

const TERMS = 1024;
const LEAST_WORDS = 10;
/** In standard deviations: one rant on one subject is no habit. */
const MOST_EXCESS = 3;
/** How far the rest of the episode's cast, and not scripts at large, sets what is expected. It has the same subject. */
const CAST_SHARE = 0.5;
const CAST_PRIOR_WORDS = 200;
const LEVELS_PER_DEVIATION = 8;

/** How much more than expected someone uses each of the commonest terms in one episode, in standard deviations. */
export interface Diction {
  words: number;
  excess: Int8Array;
}

/** Diction says nothing of what someone is like, but it tells speakers apart far better than an embedding does. */
export class DictionReader {
  private readonly places: Map<string, number>;
  private readonly rates: Float32Array;

  constructor({ speech, expected }: EncoderWeights) {
    const spoken = [...speech.terms.keys()].filter((row) => !/^(agent|patient|attribute):/.test(speech.terms[row]!));
    const rows = best(spoken, TERMS, (row) => expected[row]!);
    this.places = new Map(rows.map((row, place) => [speech.terms[row]!, place]));
    this.rates = Float32Array.from(rows, (row) => expected[row]! / 1000);
  }

  read(parts: readonly PartTerms[]): Array<Diction | undefined> {
    const { places, rates } = this;
    const castWords = total(parts, ({ size }) => size);
    const castCounts = new Float32Array(rates.length);
    const counted = parts.map(({ counts, size, words }) => {
      if (words < LEAST_WORDS) return undefined;
      const capped = new Float32Array(rates.length);
      for (const [term, uses] of counts) {
        const index = places.get(term);
        if (index === undefined) continue;
        const expected = size * rates[index]!;
        castCounts[index]! += capped[index] = Math.min(uses, expected + MOST_EXCESS * Math.sqrt(expected) + 1);
      }
      return capped;
    });
    return counted.map((counts, place) => {
      if (!counts) return undefined;
      const words = parts[place]!.size;
      const levels = new Int8Array(rates.length);
      for (let index = 0; index < levels.length; index++) {
        const count = counts[index]!;
        const rate = rates[index]!;
        const others = (castCounts[index]! - count + CAST_PRIOR_WORDS * rate) / (castWords - words + CAST_PRIOR_WORDS);
        const excess = (count - words * (CAST_SHARE * others + (1 - CAST_SHARE) * rate)) / Math.sqrt(words * rate);
        levels[index] = Math.max(-127, Math.min(127, Math.round(LEVELS_PER_DEVIATION * excess)));
      }
      return { words, excess: levels };
    });
  }
}
