import type { PersonaShare } from "../../../schemas/records.js";
import type { Part, ResolvedDocument } from "../../archive/resolved-scope.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import type { Digest } from "../encoder/digest.js";
import { type Evidence, pooled } from "../encoder/evidence.js";
import type { PersonaClassifier } from "./persona-classifier.js";
import type { Step, Stretch } from "./stretches.js";

export interface DocumentDigest extends Digest {
  /** Changes whenever the digest or the bags would. */
  signature: string;
  /** For each part, how many tuples the sampler sees. */
  sampled: number[];
  /** As extracted, before any were joined or passed over. */
  appearances: number;
  tuples: number;
}

/** A document with what the encoder and the sampler make of it. */
export interface ReadDocument {
  document: ResolvedDocument;
  digest: DocumentDigest;
  /** For each of its parts. None where the sampler has not weighed it. */
  byTuples: PersonaShare[][];
}

/** A character's part in one document. */
export interface Entry extends ReadDocument {
  part: Part;
  /** Among the document's parts. */
  place: number;
  /** Absent where they are only talked about. */
  step?: number;
}

/** One character through one scope. */
export interface Story {
  character: SeriesCharacter;
  entries: Entry[];
  steps: Step[];
  /** None when there is too little text. */
  stretches: Stretch[];
  /** The persona that an editor set. */
  corrected: number | undefined;
  classifier: PersonaClassifier;
}

export const stretchAt = ({ stretches }: Story, { step }: Entry): Stretch | undefined =>
  step === undefined ? undefined : stretches.find(({ end }) => step < end);

/** All that is known of the character, over the whole story. */
export const wholeEvidence = ({ stretches }: Story): Evidence =>
  stretches.map(({ evidence }) => evidence).reduce((sum, each) => pooled(sum, each), {});
