import type { Assignment } from "../../../schemas/records.js";
import { topics } from "../../../schemas/topics.js";
import { TRAITS } from "../../../schemas/traits.js";
import type { Part, ResolvedDocument } from "../../archive/resolved-scope.js";
import { opinionAt, traitsAt } from "../story/episodes.js";
import { type Entry, type Story, stretchAt } from "../story/stories.js";
import { estimateOf, TOO_LITTLE_TEXT } from "./persona-estimate.js";
import { isPortrayed, traitsOf } from "./traits.js";

/** Each new episode moves the others' figures a little. Smaller moves than these are not news. */
const REAL_MOVE = { probability: 0.15, trait: 0.1 };

/** Who it is and where, with nothing yet said of them. */
export function blankAssignment(document: ResolvedDocument, { character, present, names }: Part): Assignment {
  const [name, ...otherNames] = names;
  return {
    document: document.document,
    kind: document.kind,
    character: name,
    ...TOO_LITTLE_TEXT,
    seriesCharacter: character.name,
    scope: document.scope,
    title: document.title,
    series: document.series,
    season: document.season,
    episode: document.episode,
    released: document.released,
    revision: document.revision,
    tuples: 0,
    atOdds: [],
    modelVersion: 0,
    otherNames,
    displayName: character.displayName,
    present,
    personaName: null,
    traits: {},
    words: 0,
    byTuples: [],
    corrections: [...document.corrections, ...character.corrections],
  };
}

export function assignmentOf(story: Story, entry: Entry, modelVersion: number): Assignment {
  const { steps, classifier, corrected } = story;
  const { document, part, place, step } = entry;
  const assignment = blankAssignment(document, part);
  assignment.modelVersion = modelVersion;
  assignment.tuples = entry.digest.sampled[place]!;
  assignment.words = entry.digest.parts[place]!.words;
  assignment.byTuples = entry.byTuples[place] ?? [];
  const stretch = stretchAt(story, entry);
  if (stretch) Object.assign(assignment, estimateOf(opinionAt(steps[step!]!, stretch, classifier)));
  if (stretch && isPortrayed(stretch.evidence))
    assignment.traits = traitsOf(traitsAt(steps, step!, stretch), classifier.encoder);
  if (corrected === undefined || !part.present) return assignment;
  const corrections = [...assignment.corrections, "persona"];
  return { ...assignment, persona: corrected, probability: 1, runnersUp: [], corrections };
}

const { codec } = topics.assignments;

function haveMoved(published: Assignment, { probability, traits }: Assignment): boolean {
  const hasTraitMoved = (trait: string) =>
    trait in traits !== trait in published.traits ||
    Math.abs(traits[trait]! - published.traits[trait]!) >= REAL_MOVE.trait;
  return Math.abs(probability - published.probability) >= REAL_MOVE.probability || TRAITS.some(hasTraitMoved);
}

export function isMuchTheSame(published: Assignment, wanted: Assignment): boolean {
  const { probability, runnersUp, traits, modelVersion } = published;
  const unmoved = { ...wanted, probability, runnersUp, traits, modelVersion };
  return !haveMoved(published, wanted) && codec.encode(published).equals(codec.encode(unmoved));
}
