import type { TraitEvidence } from "../../../schemas/records.js";
import { TRAITS } from "../../../schemas/traits.js";
import { best, groupBy } from "../../lists.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import type { Evidence } from "../encoder/evidence.js";
import type { Entry } from "../story/stories.js";
import { rounded } from "./persona-estimate.js";

/** In words of speech, or in a summary's tuples. With less, a character has neither traits nor a vector. */
const LEAST = { speech: 200, plot: 5 };
/** A trait nearer the middle of its scale has nothing to bear out. */
const LEAST_QUOTED = 0.2;
const MOST_QUOTES = 3;

export const isPortrayed = ({ speech, plot }: Evidence): boolean =>
  (speech?.size ?? 0) / LEAST.speech + (plot?.size ?? 0) / LEAST.plot >= 1;

export const traitsOf = (embedding: Float32Array, encoder: CharacterEncoder): Record<string, number> =>
  Object.fromEntries(encoder.traits(embedding).map((value, trait) => [TRAITS[trait]!, rounded(value, 2)]));

/** Best first within each trait, and at most one from a document. */
export function traitEvidenceOf(entries: readonly Entry[], traits: Record<string, number>): TraitEvidence[] {
  return TRAITS.flatMap((name, trait) => {
    const value = traits[name] ?? 0;
    if (Math.abs(value) < LEAST_QUOTED) return [];
    const candidates = entries.flatMap(({ document: { document, kind }, digest, place }) => {
      const quote = digest.parts[place]!.quotes.find((each) => each.trait === trait && each.score * value > 0);
      return quote
        ? [
            {
              score: Math.abs(quote.score),
              evidence: { trait: name, text: digest.passages[quote.passage]!, document, kind },
            },
          ]
        : [];
    });
    // A catchphrase is quoted once, from where it was first said.
    const distinct = Array.from(groupBy(candidates, ({ evidence }) => evidence.text).values(), ([first]) => first!);
    return best(distinct, MOST_QUOTES, ({ score }) => score).map(({ evidence }) => evidence);
  });
}
