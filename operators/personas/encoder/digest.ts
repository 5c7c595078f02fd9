import type { Extraction } from "../../../schemas/records.js";
import { TRAITS } from "../../../schemas/traits.js";
import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import type { CharacterEncoder } from "./character-encoder.js";
import type { Diction } from "./diction.js";
import type { CastEvidence, Evidence } from "./evidence.js";
import { type PartTerms, partTermsOf } from "./part-terms.js";

/** In characters: a shorter passage shows nothing by itself, and a longer one is no quotation. */
const QUOTE_LENGTH = { script: [30, 180], summary: [20, 260] } as const;
/** In words or in tuples: a smaller part has no quotation kept. */
const LEAST_QUOTED = { script: 40, summary: 5 };

/** The passage of a part that most suggests one end of a trait's scale. */
export interface Quote {
  /** An index into `TRAITS`. */
  trait: number;
  /** Its sign says which end. */
  score: number;
  /** An index into the digest's passages. */
  passage: number;
}

export interface PartDigest {
  evidence: Evidence;
  words: number;
  /** Only in a series, where it may change. */
  diction?: Diction;
  quotes: Quote[];
}

/** All that the encoder takes from one document. It is plain data, and far smaller than the text. */
export interface Digest {
  cast: CastEvidence;
  parts: PartDigest[];
  passages: string[];
}

function quotesOf({ passages, size }: PartTerms, kind: Extraction["kind"], encoder: CharacterEncoder) {
  if (size < LEAST_QUOTED[kind]) return [];
  const [shortest, longest] = QUOTE_LENGTH[kind];
  const best = new Map<number, Omit<Quote, "passage"> & { text: string }>();
  for (const passage of passages) {
    const { text, terms } = passage;
    if (text.length < shortest || text.length > longest) continue;
    const sums = encoder.traitsOfPassage(passage, kind === "script");
    for (const trait of TRAITS.keys()) {
      const score = sums[trait]! / Math.sqrt(terms.length);
      const end = 2 * trait + Number(score > 0);
      if (Math.abs(score) > Math.abs(best.get(end)?.score ?? 0)) best.set(end, { trait, score, text });
    }
  }
  return [...best.values()];
}

export function digestOf(document: ResolvedDocument, extraction: Extraction, encoder: CharacterEncoder): Digest {
  const terms = partTermsOf(document, extraction);
  const { parts, cast } =
    document.kind === "script"
      ? encoder.encodeScript(terms)
      : { parts: terms.map((part) => encoder.encodeSummary(part)), cast: {} };
  const dictions = document.kind === "script" && document.series !== null ? encoder.diction.read(terms) : [];
  const passages = new Map<string, number>();
  const placeOf = (text: string) => passages.get(text) ?? passages.set(text, passages.size).get(text)!;
  return {
    cast,
    parts: terms.map((part, place) => ({
      evidence: parts[place]!,
      words: part.words,
      diction: dictions[place],
      quotes: quotesOf(part, document.kind, encoder).map(({ text, ...quote }) => ({
        ...quote,
        passage: placeOf(text),
      })),
    })),
    passages: [...passages.keys()],
  };
}
