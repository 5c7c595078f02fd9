import { type Gender, genderOf } from "../../lexicon/word-lists.js";
import { type Name, parseName } from "../names/name.js";
import type { DocumentNames, NamedAppearance } from "./document-names.js";
import type { SeriesCharacter } from "./series-character.js";

/** By the names in one document. A name that an editor has hidden is absent, and so is a label such as `ALL`. */
export type CharactersByName = ReadonlyMap<string, SeriesCharacter>;

/** A document in its scope. */
export interface StoryDocument {
  /** Its place in the story, which moves when an earlier one comes or goes. */
  position: number;
  occurrences: Occurrence[];
  /** Undefined while it is out of date. */
  characters: CharactersByName | undefined;
}

/** One name in one document of a scope. */
export interface Occurrence {
  appearance: NamedAppearance;
  source: DocumentNames;
  document: StoryDocument;
  /** The appearance's place in the source's `characters`. */
  place: number;
  character: SeriesCharacter | undefined;
}

/** What an update added and took away. Things that are immutable change by being replaced. */
export interface Delta<Item> {
  added: Item[];
  removed: Item[];
}

export function storyDocument(source: DocumentNames, position: number): StoryDocument {
  const document: StoryDocument = { position, occurrences: [], characters: undefined };
  document.occurrences = source.characters.map((appearance, place) => ({
    appearance,
    source,
    document,
    place,
    character: undefined,
  }));
  return document;
}

export const inStoryOrder = (one: Occurrence, other: Occurrence): number =>
  one.document.position - other.document.position || one.place - other.place;

/** Where the first occurrence at or after a position is, among some that are in story order. */
export function firstFrom(occurrences: readonly Occurrence[], position: number): number {
  let [low, high] = [0, occurrences.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (occurrences[middle]!.document.position < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const genderIn = ({ appearance }: Occurrence): Gender | null =>
  genderOf(appearance.gender) ?? genderOf(appearance.textGender);

const mostRemembered = 50_000;
const remembered = new Map<string, Name>();

/** `parseName`, remembered, because a series spells its names the same way again and again. */
export function nameSpelled(spelling: string): Name {
  let name = remembered.get(spelling);
  if (!name) {
    if (remembered.size >= mostRemembered) remembered.clear();
    remembered.set(spelling, (name = parseName(spelling)));
  }
  return name;
}
