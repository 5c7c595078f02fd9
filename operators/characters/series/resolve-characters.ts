import type { Correction } from "../../../schemas/correction.js";
import { documentKey } from "../../../schemas/keys.js";
import type { Cast } from "../../../schemas/records.js";
import { displayCase } from "../names/capitals.js";
import { resemble } from "../names/name.js";
import { type Clusters, clusterNames, isDescribed } from "./cluster-names.js";
import { applyCorrections, type Corrected } from "./corrections.js";
import { aliasesOf, displayNameOf } from "./display-names.js";
import type { DocumentNames } from "./document-names.js";
import { NameCluster } from "./name-cluster.js";
import { nameSpelled, type Occurrence } from "./occurrences.js";

export { type DocumentNames, namesOf } from "./document-names.js";

export interface SeriesCharacter {
  /** Its key, unique within the scope. A walk-on's includes its document: `CREWMAN (TNG/s01e02)`. */
  name: string;
  /** The name that people use, with no id in it. */
  displayName: string;
  aliases: string[];
  /** The types of the corrections that made it who it is. */
  corrections: string[];
  /** From a cast, or else as the text suggests. */
  gender: string | null;
  age: number | null;
  /** Whether it exists in one work only, because it has a description for a name. */
  walkOn: boolean;
}

/** A character and where it occurs. */
interface Resolved {
  character: SeriesCharacter;
  occurrences: Occurrence[];
  cluster?: NameCluster;
}

const keyInWork = ({ appearance, source }: Occurrence) => `${appearance.name} (${source.work})`;

/** The cast's name, or else the first label, or else the first name, so that a new episode seldom changes it. */
function keyOf({ member, occurrences, mainNames }: NameCluster): string {
  const listed = member ?? occurrences.find(({ appearance }) => appearance.inCast)?.appearance;
  if (listed) return listed.name;
  const usual = mainNames.reduce((one, other) => (other.asLabel > one.asLabel ? other : one));
  // One script's slip or odd label is not the key, even when it comes first.
  const isUsual = ({ appearance: { name, speaks } }: Occurrence) => speaks && resemble(nameSpelled(name), usual.name);
  return (occurrences.find(isUsual) ?? occurrences[0]!).appearance.name;
}

function describe(
  cluster: NameCluster,
  key: string,
  walkOn: boolean,
  labels: ReadonlySet<string> = new Set(),
): Resolved {
  const { member, occurrences } = cluster;
  const listed = occurrences.find(({ appearance }) => appearance.inCast)?.appearance;
  const displayName = displayNameOf(cluster, labels);
  const character = {
    name: key,
    displayName,
    aliases: aliasesOf(cluster, displayName, labels),
    corrections: [],
    gender: member?.gender ?? listed?.gender ?? cluster.gender,
    age: member?.age ?? listed?.age ?? null,
    walkOn,
  };
  return { character, occurrences, cluster };
}

/** Of namesakes, the cast's or else the first keeps the name as its key. The others add their first document. */
function describeAll({ named, walkOns }: Clusters): Resolved[] {
  const taken = new Set<string>();
  const claim = (key: string, { occurrences }: NameCluster) => {
    const unique = taken.has(key) ? `${key} (${occurrences[0]!.source.work})` : key;
    taken.add(unique);
    return unique;
  };
  const labels = new Set(
    named.flatMap(({ mainNames }) => mainNames.flatMap(({ name, asLabel }) => (asLabel > 1 ? name.key : []))),
  );
  const rank = ({ member, occurrences }: NameCluster) => (member ? -1 : occurrences[0]!.position);
  named.sort((one, other) => rank(one) - rank(other));
  return [
    ...named.map((cluster) => describe(cluster, claim(keyOf(cluster), cluster), false, labels)),
    ...walkOns.map((cluster) => {
      const first = cluster.occurrences.find(({ appearance }) => appearance.speaks) ?? cluster.occurrences[0]!;
      return describe(
        cluster,
        claim(isLoneSummary(first.source) ? first.appearance.name : keyInWork(first), cluster),
        true,
      );
    }),
  ];
}

const isLoneSummary = ({ kind, series }: DocumentNames) => kind === "summary" && series === null;

/** Extraction has already joined the names within one summary. */
function asExtracted(source: DocumentNames): Resolved[] {
  return source.characters.map((appearance, place) => {
    const { name, aliases, gender, textGender, age } = appearance;
    const occurrence = { appearance, source, position: 0, place };
    const displayName = displayCase(name);
    const walkOn = isDescribed(occurrence);
    const character = { name, displayName, aliases, corrections: [], gender: gender ?? textGender, age, walkOn };
    return { character, occurrences: [occurrence] };
  });
}

/** A character keeps its own name and gender through a merge, and gains the other's names as aliases. */
function afterCorrection(
  key: string,
  { occurrences, types }: Corrected,
  former: Resolved | undefined,
  absorbed: SeriesCharacter[],
  ownTitles: ReadonlySet<string>,
): Resolved {
  const member = former?.cluster?.member ?? null;
  const own = new Set(former?.occurrences);
  const kept = occurrences.filter((occurrence) => own.has(occurrence));
  const whole = describe(new NameCluster(occurrences, member, ownTitles), key, false).character;
  const core = kept.length > 0 ? describe(new NameCluster(kept, member, ownTitles), key, false).character : whole;
  const displayName = kept.length > 0 ? core.displayName : (former?.character.displayName ?? displayCase(key));
  const names = [
    ...core.aliases,
    ...absorbed.flatMap((each) => [each.displayName, ...each.aliases]),
    whole.displayName,
    ...whole.aliases,
  ];
  const character = {
    name: key,
    displayName,
    aliases: [...new Set(names)].filter((alias) => alias !== displayName),
    corrections: [...types].sort(),
    gender: core.gender ?? whole.gender,
    age: core.age ?? whole.age,
    walkOn: (former?.character.walkOn ?? false) && new Set(occurrences.map(({ source }) => source.work)).size === 1,
  };
  return { character, occurrences };
}

function withCorrections(resolved: Resolved[], corrections: readonly Correction[], ownTitles: ReadonlySet<string>) {
  if (corrections.length === 0) return resolved;
  const uncorrected = resolved.map(({ character, occurrences }) => ({
    key: character.name,
    occurrences,
    otherNames: [character.displayName, ...character.aliases],
  }));
  const corrected = applyCorrections(uncorrected, corrections);
  const touched = resolved.filter(({ character }) => corrected.has(character.name));
  const changed = [...corrected].flatMap(([key, result]) => {
    if (result.occurrences.length === 0) return [];
    const held = new Set(result.occurrences);
    const former = touched.find(({ character }) => character.name === key);
    const absorbed = touched.filter((each) => each !== former && each.occurrences.every((one) => held.has(one)));
    return afterCorrection(
      key,
      result,
      former,
      absorbed.map(({ character }) => character),
      ownTitles,
    );
  });
  return [...resolved.filter(({ character }) => !corrected.has(character.name)), ...changed];
}

/**
 * Maps the names of one scope to its characters: by `documentKey`, then by the appearance's name. `documents` are in
 * story order. A name that an editor has hidden is left out, and so is a label that is no one, such as `ALL`.
 */
export function resolveCharacters(
  documents: readonly DocumentNames[],
  cast: Cast | null,
  corrections: readonly Correction[] = [],
): Map<string, Map<string, SeriesCharacter>> {
  const standsAlone = documents.length === 1 && isLoneSummary(documents[0]!) && !cast;
  const clusters = standsAlone ? undefined : clusterNames(documents, cast?.members ?? []);
  const resolved = clusters ? describeAll(clusters) : asExtracted(documents[0]!);
  const byPosition = documents.map(() => new Map<string, SeriesCharacter>());
  for (const { character, occurrences } of withCorrections(resolved, corrections, clusters?.ownTitles ?? new Set())) {
    for (const { position, appearance } of occurrences) byPosition[position]!.set(appearance.name, character);
  }
  return new Map(documents.map((document, position) => [documentKey(document), byPosition[position]!]));
}
