import { displayCase } from "../names/capitals.js";
import { resemble } from "../names/name.js";
import { aliasesOf, displayNameOf, type LabelTest } from "./display-names.js";
import type { DocumentNames } from "./document-names.js";
import type { NameCluster } from "./name-cluster.js";
import { isDescribed } from "./name-counts.js";
import { nameSpelled, type Occurrence } from "./occurrences.js";
import type { SeriesCharacter } from "./series-character.js";

export const isLoneSummary = ({ kind, series }: DocumentNames): boolean => kind === "summary" && series === null;

/** The cast's name, or else the first label, or else the first name, so that a new episode seldom changes it. */
export function keyOf({ listing, occurrences, mainNames, isWalkOn, speaks }: NameCluster): string {
  if (listing) return listing.name;
  const usual = mainNames.reduce((one, other) => (other.asLabel > one.asLabel ? other : one));
  // One script's slip or odd label is not the key, even when it comes first.
  const isUsual = ({ appearance }: Occurrence) =>
    appearance.speaks && resemble(nameSpelled(appearance.name), usual.name);
  const { appearance, source } = (speaks && occurrences.find(isUsual)) || occurrences[0]!;
  return isWalkOn && !isLoneSummary(source) ? `${appearance.name} (${source.work})` : appearance.name;
}

export function describeCluster(cluster: NameCluster, key: string, isLabel: LabelTest): SeriesCharacter {
  const displayName = displayNameOf(cluster, isLabel);
  return {
    name: key,
    displayName,
    aliases: aliasesOf(cluster, displayName, isLabel),
    corrections: [],
    gender: cluster.listing?.gender ?? cluster.firstListed?.gender ?? cluster.gender,
    age: cluster.listing?.age ?? cluster.firstListed?.age ?? null,
    walkOn: cluster.isWalkOn,
  };
}

export function describeAsExtracted(occurrence: Occurrence): SeriesCharacter {
  const { name, aliases, gender, textGender, age } = occurrence.appearance;
  const walkOn = isDescribed(occurrence);
  return {
    name,
    displayName: displayCase(name),
    aliases: aliases.toSorted(),
    corrections: [],
    gender: gender ?? textGender,
    age,
    walkOn,
  };
}
