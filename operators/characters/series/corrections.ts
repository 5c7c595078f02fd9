import type { Correction, CorrectionOf } from "../../../schemas/correction.js";
import { groupBy } from "../../lists.js";
import type { CharacterTable, Uncorrected } from "./character-table.js";
import type { Occurrence } from "./occurrences.js";

type MarkedType = "merge" | "split";

/** What corrections bring together under one key. */
export interface Destination {
  /** The occurrences that came from each character, in story order. */
  parts: Map<Uncorrected, readonly Occurrence[]>;
  types: Set<MarkedType>;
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
function isMostlyCalled({ cluster: { occurrences } }: Uncorrected, name: string): boolean {
  const works = (some: readonly Occurrence[]) => new Set(some.map(({ source }) => source.work)).size;
  return 2 * works(occurrences.filter(({ appearance }) => appearance.name === name)) >= works(occurrences);
}

/** A scope's splits, hides and merges, by the keys that their characters have today. */
class CorrectionIndex {
  readonly keys: Set<string>;
  private readonly splits: Map<string, Array<CorrectionOf<"split">>>;
  private readonly targets: Map<string, string>;
  /** The names that are hidden, of each character that is not hidden whole. */
  private readonly hidden = new Map<string, string[] | "whole">();
  private readonly splitDocuments: Set<string>;

  constructor(table: CharacterTable, corrections: readonly Correction[]) {
    const splits = corrections.filter((each) => each.type === "split");
    splits.sort((one, other) => (`${one.name} ${one.character}` < `${other.name} ${other.character}` ? -1 : 1));
    const coined = new Set(splits.map(({ name }) => name));
    // A key changes when a cast or an earlier episode arrives, so any name that only one character has will do.
    const keyOf = (name: string) => {
      const [only, second] = table.withKey(name) || coined.has(name) ? [] : table.called(name);
      return only && !second ? only.character.name : name;
    };
    this.splits = groupBy(splits, ({ character }) => keyOf(character));
    this.splitDocuments = new Set(splits.flatMap(({ documents }) => documents));
    this.targets = mergeTargets(
      corrections.filter((each) => each.type === "merge"),
      keyOf,
    );
    const hiddenNames = corrections.flatMap((each) => (each.type === "hide" ? each.character : []));
    for (const [key, names] of groupBy(hiddenNames, keyOf)) {
      const isWhole = names.some((name) => name === key || isMostlyCalled(table.withKey(key)!, name));
      this.hidden.set(key, isWhole ? "whole" : names);
    }
    this.keys = new Set([...this.splits.keys(), ...coined, ...this.hidden.keys(), ...[...this.targets].flat()]);
  }

  /** Equal for the occurrences of a character that go the same way. */
  routeOf({ source, appearance }: Occurrence): string {
    const isSplit = this.splitDocuments.has(source.document) || this.splitDocuments.has(source.work);
    return isSplit ? `${appearance.name}\n${source.document}` : appearance.name;
  }

  /** Where an occurrence ends up, or undefined if it is hidden. `onSplit` is told of each key that it is split off. */
  follow({ source, appearance }: Occurrence, start: string, onSplit: (key: string) => void) {
    const [passed, used, types] = [new Set<string>(), new Set<Correction>(), new Set<MarkedType>()];
    const applies = (split: CorrectionOf<"split">) =>
      !used.has(split) && (split.documents.includes(source.document) || split.documents.includes(source.work));
    for (let key = start; ;) {
      passed.add(key);
      const [split, hidden, target] = [
        this.splits.get(key)?.find(applies),
        this.hidden.get(key),
        this.targets.get(key),
      ];
      if (!split && (hidden === "whole" || hidden?.includes(appearance.name))) return undefined;
      // What was split off a character is not merged back into it.
      if (!split && (target === undefined || passed.has(target))) return { key, types };
      if (split) {
        used.add(split);
        onSplit(key);
      }
      types.add(split ? "split" : "merge");
      key = split?.name ?? target!;
    }
  }
}

/**
 * Follows each occurrence through the splits, hides and merges that name its character, in that order at each step,
 * so the order in which editors made them does not matter.
 */
export function followCorrections(table: CharacterTable, corrections: readonly Correction[]) {
  const index = new CorrectionIndex(table, corrections);
  const affected = [...index.keys].flatMap((key) => table.withKey(key) ?? []);
  const destinations = new Map<string, Destination>();
  const at = (key: string) =>
    destinations.get(key) ?? destinations.set(key, { parts: new Map(), types: new Set() }).get(key)!;
  const hidden: Occurrence[] = [];
  for (const from of affected) {
    const ends = new Map<string, Destination | undefined>();
    const endOf = (occurrence: Occurrence) => {
      const route = index.routeOf(occurrence);
      if (!ends.has(route)) {
        const end = index.follow(occurrence, from.character.name, (key) => at(key).types.add("split"));
        for (const type of end?.types ?? []) at(end!.key).types.add(type);
        ends.set(route, end && at(end.key));
      }
      return ends.get(route);
    };
    for (const [destination, occurrences] of groupBy(from.cluster.occurrences, endOf)) {
      if (destination) destination.parts.set(from, occurrences);
      else for (const occurrence of occurrences) hidden.push(occurrence);
    }
  }
  return { affected, destinations, hidden };
}
