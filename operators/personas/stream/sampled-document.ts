import { scopeOf } from "../../../schemas/keys.js";
import type { Assignment, Extraction } from "../../../schemas/records.js";
import { genderOf } from "../../lexicon/word-lists.js";
import { namesOf, type SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { type Bag, featuresOf, IN_SCRIPT, tellingTuples, type TupleChoice } from "../sampler/bags.js";
import type { Block } from "../sampler/blocks.js";
import type { Sampler } from "../sampler/sampler.js";
import { TOO_LITTLE_TEXT, type Verdict } from "../outputs/persona-estimate.js";

type Named = ReturnType<typeof namesOf>["characters"][number];

/** A document whose tuples are in a sampler. */
export interface Work extends Omit<
  Extraction,
  "extractorVersion" | "characters" | "links" | "ages" | "sentences" | "sentenceStarts" | "turns"
> {
  characters: Named[];
  /** The places in `characters` of those with enough text, in the order of the block's appearances. */
  bagged: number[];
  block: Block;
  /** As extracted, before any were passed over. */
  tuples: number;
}

/** An appearance's own metadata outranks its series', which outranks the text's pronouns. */
export function featuresFor(
  { genres, kind }: Pick<Extraction, "genres" | "kind">,
  named: Named,
  inSeries?: SeriesCharacter,
): string[] {
  const gender = named.gender ?? inSeries?.gender ?? named.textGender;
  const features = featuresOf(genres, { gender: genderOf(gender) ?? gender, age: named.age ?? inSeries?.age ?? null });
  return kind === "script" ? [...features, IN_SCRIPT] : features;
}

export function storeWork(sampler: Sampler, extraction: Extraction, choose: TupleChoice = tellingTuples): Work {
  const { document, kind, revision, title, series, season, episode, released, genres } = extraction;
  const bagged: number[] = [];
  const bags: Bag[] = [];
  let extracted = 0;
  extraction.characters.forEach((appearance, place) => {
    extracted += appearance.tuples.length;
    const tuples = choose(appearance.tuples);
    if (!tuples) return;
    bagged.push(place);
    bags.push({ tuples, features: featuresFor(extraction, appearance) });
  });
  const { characters } = namesOf(extraction);
  const block = sampler.store({ inScript: kind === "script", bags });
  // prettier-ignore
  return { document, kind, revision, title, series, season, episode, released, genres, characters, bagged, block, tuples: extracted };
}

export type VersionedVerdict = Verdict & Pick<Assignment, "modelVersion">;

export function assignmentOf(work: Work, name: string, seriesCharacter: string, verdict: VersionedVerdict): Assignment {
  return {
    document: work.document,
    kind: work.kind,
    character: name,
    persona: verdict.persona,
    probability: verdict.probability,
    runnersUp: verdict.runnersUp,
    seriesCharacter,
    scope: scopeOf(work),
    title: work.title,
    series: work.series,
    season: work.season,
    episode: work.episode,
    released: work.released,
    revision: work.revision,
    tuples: verdict.tuples,
    otherNames: [],
    displayName: null,
    present: true,
    personaName: null,
    traits: {},
    corrections: [],
    atOdds: verdict.atOdds,
    modelVersion: verdict.modelVersion,
  };
}

/** One assignment for each name, from the verdicts on those that were bagged. */
export function assignmentsOf(work: Work, verdicts: readonly Verdict[], modelVersion: number): Assignment[] {
  const byPlace = new Map(work.bagged.map((place, index) => [place, verdicts[index]!]));
  return work.characters.map(({ name }, place) =>
    assignmentOf(work, name, name, { ...(byPlace.get(place) ?? TOO_LITTLE_TEXT), modelVersion }),
  );
}
