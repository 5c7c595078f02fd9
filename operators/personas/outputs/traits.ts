import type { TraitEvidence } from "../../../schemas/records.js";
import { TRAITS } from "../../../schemas/traits.js";
import { best, groupBy } from "../../lists.js";
import { rounded } from "../../numbers.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import type { Evidence } from "../encoder/evidence.js";
import type { Entry } from "../story/stories.js";

/** In words of speech, or in a summary's tuples. With less, a character has neither traits nor a vector. */
const LEAST = { speech: 200, plot: 5 };
/** A trait nearer the middle of its scale has nothing to bear out. */
const LEAST_QUOTED = 0.2;
const MOST_QUOTES = 3;

export const isPortrayed = ({ speech, plot }: Evidence): boolean =>
  (speech?.size ?? 0) / LEAST.speech + (plot?.size ?? 0) / LEAST.plot >= 1;

export const traitsOf = (embedding: Float32Array, encoder: CharacterEncoder): Record<string, number> =>
  Object.fromEntries(encoder.traits(embedding).map((value, trait) => [TRAITS[trait]!, rounded(value, 2)]));

export interface Quotation {
  /** Its sign says which end of the trait's scale. */
  score: number;
  evidence: TraitEvidence;
}

export const quotationsOf = ({ document: { document, kind }, digest, place }: Entry): Quotation[] =>
  digest.parts[place]!.quotes.map(({ trait, score, passage }) => ({
    score,
    evidence: { trait: TRAITS[trait]!, text: digest.passages[passage]!, document, kind },
  }));

/** The strongest for one end of a scale, best first. A catchphrase is quoted once, from where it was first said. */
function strongest(quotations: readonly Quotation[], trait: string, sign: number): Quotation[] {
  const own = quotations.filter(({ score, evidence }) => evidence.trait === trait && sign * score > 0);
  if (own.length <= 1) return own;
  const distinct = Array.from(groupBy(own, ({ evidence }) => evidence.text).values(), ([first]) => first!);
  return best(distinct, MOST_QUOTES, ({ score }) => sign * score);
}

/** Those that could be quoted, whatever the traits turn out to be. */
export const leadingQuotations = (quotations: Quotation[]): Quotation[] =>
  quotations.length <= 2 * TRAITS.length * MOST_QUOTES
    ? quotations
    : TRAITS.flatMap((trait) => [1, -1].flatMap((sign) => strongest(quotations, trait, sign)));

/** `quotations` are in story order. */
export const traitEvidenceOf = (quotations: readonly Quotation[], traits: Record<string, number>): TraitEvidence[] =>
  TRAITS.filter((trait) => Math.abs(traits[trait] ?? 0) >= LEAST_QUOTED)
    .flatMap((trait) => strongest(quotations, trait, Math.sign(traits[trait]!)))
    .map(({ evidence }) => evidence);
