import { distance } from "fastest-levenshtein";
import { best } from "../../../operators/lists.js";
import { plainName } from "../../../schemas/search-text.js";
import { Refusal } from "../refusal.js";
import { quoted } from "../wording.js";

const SUGGESTED = 5;
/** A name that is this much less alike than the nearest is not worth offering beside it. */
const MARGIN = 0.2;

const spellingLikeness = (one: string, other: string) =>
  1 - distance(one, other) / Math.max(one.length, other.length, 1);

/** From 0 to 1. A name is also near to one that has its words among others. */
function likeness(typed: string, name: string): number {
  const [words, others] = [typed.split(" "), name.split(" ")];
  const matches = words.map((word) => Math.max(...others.map((other) => spellingLikeness(word, other))));
  return Math.max(spellingLikeness(typed, name), (0.9 * matches.reduce((sum, each) => sum + each)) / words.length);
}

/** The few items whose names are most like the text. Among equals, the earlier come first. */
export function nearest<Item>(text: string, items: readonly Item[], namesOf: (item: Item) => string[]): Item[] {
  const typed = plainName(text);
  const scored = items.map((item) => ({
    item,
    score: Math.max(...namesOf(item).map((name) => likeness(typed, plainName(name)))),
  }));
  const closest = best(scored, SUGGESTED, ({ score }) => score);
  return closest.filter(({ score }) => score >= closest[0]!.score - MARGIN).map(({ item }) => item);
}

/** A sentence to follow a refusal, or nothing if there is no name to offer. */
export const theNearestAre = (names: readonly string[]): string =>
  names.length === 0 ? "" : ` The nearest: ${[...new Set(names)].map(quoted).join(", ")}.`;

export const hasName = (text: string, names: readonly string[]): boolean =>
  names.some((name) => plainName(name) === plainName(text));

/** The word, if it is one of a fixed few. */
export function oneOf(what: string, typed: string, names: readonly string[]): string {
  if (names.includes(typed)) return typed;
  throw new Refusal(`there is no ${what} ${quoted(typed)}.${theNearestAre(nearest(typed, names, (name) => [name]))}`);
}
