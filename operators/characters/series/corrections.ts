import type { Correction, CorrectionOf } from "../../../schemas/correction.js";
import { groupBy } from "../../lists.js";
import { inStoryOrder, type Occurrence } from "./occurrences.js";

/** A character as the documents give it, before any correction. */
export interface Uncorrected {
  key: string;
  occurrences: Occurrence[];
  /** Its display name and aliases. */
  otherNames: string[];
}

/** What corrections leave under one key that any of them touched. */
export interface Corrected {
  /** In story order. None when all of them were hidden or moved. */
  occurrences: Occurrence[];
  types: Set<"merge" | "split">;
}

/**
 * Returns a function from the name in a correction to a key. A key can change after the correction was made, as when a
 * cast or an earlier episode arrives, so any name that only one character has will do. Another name stands for itself.
 */
function keyFinder(characters: readonly Uncorrected[], coined: ReadonlySet<string>): (name: string) => string {
  const keys = new Set(characters.map(({ key }) => key));
  return (name) => {
    if (keys.has(name) || coined.has(name)) return name;
    const listed = characters.filter(({ occurrences }) => occurrences.some((each) => each.appearance.name === name));
    const [only, second] = listed.length > 0 ? listed : characters.filter((each) => each.otherNames.includes(name));
    return only && !second ? only.key : name;
  };
}

/** Each merged key's target. Of a ring of merges, the first key in order stays. */
function mergeTargets(merges: Array<CorrectionOf<"merge">>, keyOf: (name: string) => string): Map<string, string> {
  const targets = new Map<string, string>();
  for (const { character, into } of merges.toSorted((one, other) => (one.character < other.character ? 1 : -1))) {
    const [from, to] = [keyOf(character), keyOf(into)];
    let end = to;
    while (end !== from && targets.has(end)) end = targets.get(end)!;
    if (end !== from) targets.set(from, to);
  }
  return targets;
}

/** Hiding "Hoth" must not hide a lead whom one document has since called that. */
function isMostlyCalled({ occurrences }: Uncorrected, name: string): boolean {
  const works = (some: Occurrence[]) => new Set(some.map(({ source }) => source.work)).size;
  return 2 * works(occurrences.filter(({ appearance }) => appearance.name === name)) >= works(occurrences);
}

/**
 * Follows each occurrence through the splits, hides and merges that name its character, in that order at each step,
 * so the order in which editors made them does not matter. Returns the characters that change, by key.
 */
export function applyCorrections(
  characters: readonly Uncorrected[],
  corrections: readonly Correction[],
): Map<string, Corrected> {
  const splits = corrections.filter((each) => each.type === "split").sort((a, b) => (a.name < b.name ? -1 : 1));
  const merges = corrections.filter((each) => each.type === "merge");
  const hides = corrections.filter((each) => each.type === "hide");
  const corrected = new Map<string, Corrected>();
  if (splits.length + merges.length + hides.length === 0) return corrected;

  const byKey = new Map(characters.map((character) => [character.key, character]));
  const keyOf = keyFinder(characters, new Set(splits.map(({ name }) => name)));
  const splitsOf = groupBy(splits, ({ character }) => keyOf(character));
  const hidesOf = groupBy(hides, ({ character }) => keyOf(character));
  const targets = mergeTargets(merges, keyOf);
  const entry = (key: string) => {
    if (!corrected.has(key)) corrected.set(key, { occurrences: [], types: new Set() });
    return corrected.get(key)!;
  };
  const hiddenWhole = new Set<string>();
  for (const [key, own] of hidesOf) {
    if (own.some(({ character }) => character === key || isMostlyCalled(byKey.get(key)!, character)))
      hiddenWhole.add(key);
  }
  const isHidden = (key: string, { appearance }: Occurrence) =>
    hiddenWhole.has(key) || hidesOf.get(key)?.some(({ character }) => character === appearance.name);

  const follow = (occurrence: Occurrence, start: string) => {
    const { source } = occurrence;
    const [left, unused] = [new Set<string>(), new Set(splits)];
    const types: Corrected["types"] = new Set();
    for (let key = start; ;) {
      left.add(key);
      const split = splitsOf
        .get(key)
        ?.find((each) => unused.has(each) && each.documents.some((id) => id === source.document || id === source.work));
      const target = targets.get(key);
      if (split) {
        unused.delete(split);
        entry(key).types.add("split");
        types.add("split");
        key = split.name;
      } else if (isHidden(key, occurrence)) return;
      // What was split off a character is not merged back into it.
      else if (target !== undefined && !left.has(target)) {
        types.add("merge");
        key = target;
      } else {
        entry(key).occurrences.push(occurrence);
        return types.forEach((type) => entry(key).types.add(type));
      }
    }
  };

  for (const key of new Set([
    ...splitsOf.keys(),
    ...hidesOf.keys(),
    ...[...targets].flat(),
    ...splits.map(({ name }) => name),
  ])) {
    entry(key);
    for (const occurrence of byKey.get(key)?.occurrences ?? []) follow(occurrence, key);
  }
  for (const { occurrences } of corrected.values()) occurrences.sort(inStoryOrder);
  return corrected;
}
