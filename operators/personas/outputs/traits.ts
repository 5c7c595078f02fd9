import type { TraitEvidence } from "../../../schemas/records.js";
import { TRAITS } from "../../../schemas/traits.js";
import { best } from "../../lists.js";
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

interface Quotation {
  score: number;
  evidence: TraitEvidence;
}

/** Best first within each trait, and at most one from a document. */
export function traitEvidenceOf(entries: readonly Entry[], traits: Record<string, number>): TraitEvidence[] {
  const signs = TRAITS.map((name) => (Math.abs(traits[name] ?? 0) < LEAST_QUOTED ? 0 : Math.sign(traits[name]!)));
  const leaders = TRAITS.map((): Quotation[] => []);
  for (const { document, digest, place } of entries) {
    for (const quote of digest.parts[place]!.quotes) {
      const [rivals, score] = [leaders[quote.trait]!, signs[quote.trait]! * quote.score];
      if (score <= (rivals[MOST_QUOTES - 1]?.score ?? 0)) continue;
      const text = digest.passages[quote.passage]!;
      // A catchphrase is quoted once, from where it was first said.
      if (rivals.some(({ evidence }) => evidence.text === text)) continue;
      const evidence = { trait: TRAITS[quote.trait]!, text, document: document.document, kind: document.kind };
      leaders[quote.trait] = best([...rivals, { score, evidence }], MOST_QUOTES, (each) => each.score);
    }
  }
  return leaders.flat().map(({ evidence }) => evidence);
}
