import { givenNames } from "../../lexicon/given-names.js";
import { type Gender, genderOf } from "../../lexicon/word-lists.js";
import { groupBy } from "../../lists.js";
import { type Name, parseName } from "../names/name.js";
import type { DocumentNames, NamedAppearance } from "./document-names.js";

/** One name in one document of a scope. */
export interface Occurrence {
  appearance: NamedAppearance;
  source: DocumentNames;
  /** The document's place in the story. */
  position: number;
  /** The appearance's place in the document's `characters`. */
  place: number;
}

export const inStoryOrder = (one: Occurrence, other: Occurrence): number =>
  one.position - other.position || one.place - other.place;

export const genderIn = ({ appearance }: Occurrence): Gender | null =>
  genderOf(appearance.gender) ?? genderOf(appearance.textGender);

const mostRemembered = 100_000;
const remembered = new Map<string, Name>();

/** `parseName`, remembered: a series is resolved again for each new episode, with nearly the same names. */
export function nameSpelled(spelling: string): Name {
  let name = remembered.get(spelling);
  if (!name) {
    if (remembered.size >= mostRemembered) remembered.clear();
    remembered.set(spelling, (name = parseName(spelling)));
  }
  return name;
}

/** How many people's names a word must open to be taken for a title. */
const leastTitleBearers = 3;

/**
 * The titles of a series' own world, which no lexicon has. "Gul" opens the names of several speakers, as in Gul Dukat
 * and Gul Evek, and is no one's given name.
 */
export function titlesAmong(spellings: Iterable<string>, isSpeaker: (word: string) => boolean): Set<string> {
  const openings: string[][] = [];
  for (const spelling of spellings) {
    const { words } = nameSpelled(spelling);
    const named = words.findIndex(isSpeaker);
    if (named > 0 && !givenNames.has(words[named - 1]!)) openings.push(words.slice(named - 1));
  }
  const byOpener = [...groupBy(openings, ([opener]) => opener!)];
  const isTitle = (names: string[][]) => new Set(names.map(([, bearer]) => bearer)).size >= leastTitleBearers;
  return new Set(byOpener.filter(([, names]) => isTitle(names)).map(([opener]) => opener));
}
