import type { PersonaShare } from "../../../schemas/records.js";
import type { Part, ResolvedDocument, ResolvedScope } from "../../archive/resolved-scope.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { groupBy } from "../../lists.js";
import type { Digest } from "../encoder/digest.js";
import { type CastEvidence, type Evidence, pooled } from "../encoder/evidence.js";
import type { PersonaClassifier } from "./persona-classifier.js";
import { type Step, type Stretch, stretchesOf } from "./stretches.js";

/** With less than this in all, in words of speech or in a summary's tuples, nothing is said of a character. */
const LEAST = { speech: 60, plot: 3 };

/** A document with what the encoder and the sampler make of it. */
export interface ReadDocument {
  document: ResolvedDocument;
  digest: Digest;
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

function evidenceOf({ document, digest, byTuples, place }: Entry, classifier: PersonaClassifier): Evidence {
  const { evidence } = digest.parts[place]!;
  const shares = byTuples[place];
  return shares?.length ? { ...evidence, topics: classifier.topicsOf(shares, document.kind) } : evidence;
}

/** A script and the summary that retells it are one step. */
function stepsOf(entries: Entry[], casts: Map<string, CastEvidence>, classifier: PersonaClassifier): Step[] {
  const byWork = groupBy(
    entries.filter(({ part }) => part.present),
    ({ document }) => document.work,
  );
  return Array.from(byWork, ([work, own], step) => {
    for (const entry of own) entry.step = step;
    const evidence = own.map((entry) => evidenceOf(entry, classifier)).reduce((sum, each) => pooled(sum, each));
    const diction = own.map(({ digest, place }) => digest.parts[place]!.diction).find(Boolean);
    return { evidence, diction, cast: casts.get(work)! };
  });
}

function hasEnough(steps: Step[], hasNames: boolean): boolean {
  const sizeOf = (source: keyof Evidence) =>
    steps.reduce((sum, { evidence }) => sum + (evidence[source]?.size ?? 0), 0);
  return sizeOf("plot") >= LEAST.plot || (hasNames ? sizeOf("speech") >= LEAST.speech : sizeOf("topics") > 0);
}

/** `documents` are the scope's, in story order. */
export function storiesOf(scope: ResolvedScope, documents: ReadDocument[], shared: PersonaClassifier): Story[] {
  const casts = new Map<string, CastEvidence>();
  let cast: CastEvidence = {};
  for (const { document, digest } of documents) casts.set(document.work, (cast = pooled(cast, digest.cast)));
  const corrected = new Map(
    scope.corrections.flatMap((each) =>
      each.type === "persona" && each.persona < shared.personas ? [[each.character, each.persona]] : [],
    ),
  );
  const entries = documents.flatMap((read) =>
    read.document.parts.map((part, place): Entry => ({ ...read, part, place })),
  );
  return Array.from(
    groupBy(entries, ({ part }) => part.character.name),
    ([name, own]) => {
      const classifier = shared.without(scope.scope, name);
      const steps = stepsOf(own, casts, classifier);
      const stretches = hasEnough(steps, classifier.hasNames) ? stretchesOf(steps, classifier) : [];
      return {
        character: own[0]!.part.character,
        entries: own,
        steps,
        stretches,
        corrected: corrected.get(name),
        classifier,
      };
    },
  );
}

export const stretchAt = ({ stretches }: Story, { step }: Entry): Stretch | undefined =>
  step === undefined ? undefined : stretches.find(({ end }) => step < end);

/** All that is known of the character, over the whole story. */
export const wholeEvidence = ({ stretches }: Story): Evidence =>
  stretches.map(({ evidence }) => evidence).reduce((sum, each) => pooled(sum, each), {});
