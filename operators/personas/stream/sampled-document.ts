import type { Appearance, Assignment } from "../../../schemas/records.js";
import type { Part, ResolvedDocument } from "../../archive/resolved-scope.js";
import { genderOf } from "../../lexicon/word-lists.js";
import { total } from "../../lists.js";
import { type PersonaEstimate, TOO_LITTLE_TEXT } from "../outputs/persona-estimate.js";
import { type Bag, featuresOf, IN_SCRIPT, tellingTuples, type TupleChoice } from "../sampler/bags.js";
import type { Block } from "../sampler/blocks.js";
import type { Sampler } from "../sampler/sampler.js";

/** A document whose tuples are in a sampler. */
export interface SampledDocument {
  block: Block;
  /** The places in `parts` of those with enough text, in the order of the block's appearances. */
  bagged: number[];
  /** Its `signatureOf` when it was stored. */
  signature: string;
  /** As extracted, before any were joined or passed over. */
  appearances: number;
  tuples: number;
}

/** Changes whenever the document's bags would. */
export const signatureOf = ({ fingerprint, parts }: ResolvedDocument): string =>
  [fingerprint, ...parts.flatMap(({ character }) => [character.gender, character.age])].join();

/** An appearance's own metadata outranks its series', which outranks the text's pronouns. */
function featuresFor({ genres, kind }: ResolvedDocument, { character }: Part, own: Appearance): string[] {
  const gender = own.gender ?? character.gender ?? own.textGender;
  const features = featuresOf(genres, { gender: genderOf(gender) ?? gender, age: own.age ?? character.age });
  return kind === "script" ? [...features, IN_SCRIPT] : features;
}

/** Stores one bag for each character who takes part, under however many names. It is not yet counted. */
export function storeDocument(
  sampler: Sampler,
  document: ResolvedDocument,
  choose: TupleChoice = tellingTuples,
): SampledDocument {
  const { characters } = document.read();
  const byName = new Map(characters.map((appearance) => [appearance.name, appearance]));
  const bagged: number[] = [];
  const bags: Bag[] = [];
  document.parts.forEach((part, place) => {
    const appearances = part.names.map((name) => byName.get(name)!);
    const tuples = part.present && choose(appearances.flatMap((appearance) => appearance.tuples));
    if (!tuples) return;
    bagged.push(place);
    bags.push({ tuples, features: featuresFor(document, part, appearances[0]!) });
  });
  return {
    block: sampler.store({ inScript: document.kind === "script", bags }),
    bagged,
    signature: signatureOf(document),
    appearances: characters.length,
    tuples: total(characters, ({ tuples }) => tuples.length),
  };
}

export type VersionedEstimate = PersonaEstimate & Pick<Assignment, "modelVersion">;

export function assignmentOf(document: ResolvedDocument, part: Part, estimate: VersionedEstimate): Assignment {
  const { character, present } = part;
  const [name, ...otherNames] = part.names;
  return {
    document: document.document,
    kind: document.kind,
    character: name,
    persona: estimate.persona,
    probability: estimate.probability,
    runnersUp: estimate.runnersUp,
    seriesCharacter: character.name,
    scope: document.scope,
    title: document.title,
    series: document.series,
    season: document.season,
    episode: document.episode,
    released: document.released,
    revision: document.revision,
    tuples: estimate.tuples,
    atOdds: estimate.atOdds,
    modelVersion: estimate.modelVersion,
    otherNames,
    displayName: character.displayName,
    present,
    personaName: null,
    traits: {},
    corrections: [...document.corrections, ...character.corrections],
  };
}

/** One assignment for each part, from the estimates of those that were bagged. */
export function assignmentsOf(
  document: ResolvedDocument,
  { bagged }: SampledDocument,
  estimates: readonly PersonaEstimate[],
  modelVersion: number,
): Assignment[] {
  const byPlace = new Map(bagged.map((place, index) => [place, estimates[index]!]));
  return document.parts.map((part, place) =>
    assignmentOf(document, part, { ...(byPlace.get(place) ?? TOO_LITTLE_TEXT), modelVersion }),
  );
}
