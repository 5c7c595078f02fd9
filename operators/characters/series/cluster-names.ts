import type { CastMember } from "../../../schemas/records.js";
import { givenNames } from "../../lexicon/given-names.js";
import { gendersClash } from "../../lexicon/word-lists.js";
import { groupBy, total } from "../../lists.js";
import { isCrowd, isDescription } from "../names/labels.js";
import { type Name, namesClash, namesOfMember, shortens } from "../names/name.js";
import type { DocumentNames } from "./document-names.js";
import { linkClusters } from "./link-clusters.js";
import { NameCluster } from "./name-cluster.js";
import { genderIn, nameSpelled, type Occurrence, titlesAmong } from "./occurrences.js";

/** A label such as `DOCTOR` or `MOM` is one character when it has parts of this size in this many works. */
const recurringPart = { works: 3, turns: 12 };
/** In more documents than this, a name is a regular's, whatever else a few of them call it. */
const mostGuestDocuments = 4;

export interface Clusters {
  named: NameCluster[];
  /** Each is within one work. */
  walkOns: NameCluster[];
  /** The words that the series uses as titles. */
  ownTitles: ReadonlySet<string>;
}

/** What the cast spells out outranks what is read into its entries. */
function membersByName(members: CastMember[]): Map<string, CastMember> {
  const byName = new Map<string, CastMember>();
  const add = (member: CastMember, { key }: Name) => byName.has(key) || byName.set(key, member);
  for (const member of members) add(member, nameSpelled(member.name));
  for (const member of members) for (const alias of member.aliases) add(member, nameSpelled(alias));
  for (const member of members) for (const name of namesOfMember(member)) add(member, name);
  return byName;
}

/** Prose gives "Iron Man" its capitals, and "the man" none. */
export const isDescribed = ({ appearance: { name, speaks, inCast } }: Occurrence): boolean =>
  !inCast && (speaks ? isDescription(nameSpelled(name)) : /^the \p{Ll}/u.test(name));

function isRecurringPart(occurrences: Occurrence[]): boolean {
  const spoken = occurrences.filter(({ appearance }) => appearance.speaks);
  const large = spoken.filter(({ appearance }) => appearance.turns >= recurringPart.turns);
  return large.length >= recurringPart.works && 2 * large.length >= spoken.length;
}

/** Where scripts have a `ROMULAN 2`, `ROMULAN` is one of a kind. A single `RIKER 2` is a double. */
const isNumbered = ({ key, suffix }: Name, byName: Map<string, Occurrence[]>) =>
  suffix === "" && (byName.get(`${key}2`)?.length ?? 0) >= 2;

/** The name in one document that says most about who is meant by `main`. */
const fullNameIn = ({ appearance }: Occurrence, main: Name) =>
  appearance.aliases.map(nameSpelled).find((alias) => alias.words.length > 1 && shortens(main, alias));

/** Parts the guests who share a name: the `PARKER` who is Jennifer Parker from the one who is "he". */
function namesakesAmong(occurrences: Occurrence[]): Occurrence[][] {
  if (occurrences.length === 1 || occurrences.length > mostGuestDocuments) return [occurrences];
  const main = nameSpelled(occurrences[0]!.appearance.name);
  if (main.words.length > 1) return [occurrences];
  const differ = (one: Occurrence, other: Occurrence) => {
    if (one.source.work === other.source.work) return false;
    const [full, otherFull] = [fullNameIn(one, main), fullNameIn(other, main)];
    if (full && otherFull)
      return namesClash(full, otherFull) && givenNames.has(full.words[0]!) && givenNames.has(otherFull.words[0]!);
    // Pronouns alone are too often wrong, so one of the two must have a name that tells.
    const isTold = [one, other].some(({ appearance }) =>
      appearance.aliases.map(nameSpelled).some((alias) => alias.key !== main.key && alias.gender !== null),
    );
    return isTold && gendersClash(genderIn(one), genderIn(other));
  };
  const people: Occurrence[][] = [];
  for (const occurrence of occurrences) {
    const same = people.findLast((person) => !person.some((other) => differ(occurrence, other)));
    if (!same?.push(occurrence)) people.push([occurrence]);
  }
  return people;
}

function occurrencesByName(documents: readonly DocumentNames[]): Map<string, Occurrence[]> {
  const byName = new Map<string, Occurrence[]>();
  documents.forEach((source, position) =>
    source.characters.forEach((appearance, place) => {
      const [{ key }, occurrence] = [nameSpelled(appearance.name), { appearance, source, position, place }];
      if (!byName.get(key)?.push(occurrence)) byName.set(key, [occurrence]);
    }),
  );
  return byName;
}

function ownTitlesIn(byName: Map<string, Occurrence[]>): Set<string> {
  const [spellings, speakers] = [new Set<string>(), new Set<string>()];
  for (const occurrences of byName.values()) {
    const { name } = occurrences[0]!.appearance;
    spellings.add(name);
    for (const { appearance } of occurrences) for (const alias of appearance.aliases) spellings.add(alias);
    const { words } = nameSpelled(name);
    if (words.length === 1 && total(occurrences, ({ appearance }) => appearance.turns) >= 10) speakers.add(words[0]!);
  }
  return titlesAmong(spellings, (word) => speakers.has(word));
}

/** Groups the names of a scope's documents by character. A label that is no one, such as `ALL`, is in no cluster. */
export function clusterNames(documents: readonly DocumentNames[], members: CastMember[]): Clusters {
  const byName = occurrencesByName(documents);
  const ownTitles = ownTitlesIn(byName);
  const memberNamed = membersByName(members);
  const ofMember = new Map(members.map((member) => [member, new NameCluster([], member, ownTitles)]));
  const [named, walkOns] = [[...ofMember.values()], [] as NameCluster[]];
  const clusterOf = (occurrences: Occurrence[]) => new NameCluster(occurrences, null, ownTitles);
  for (const [key, occurrences] of byName) {
    const member = memberNamed.get(key);
    if (member) {
      ofMember.get(member)!.absorb(clusterOf(occurrences));
      continue;
    }
    const isListed = occurrences.some(({ appearance }) => appearance.inCast);
    const name = nameSpelled(occurrences[0]!.appearance.name);
    if (!isListed && isCrowd(name)) continue;
    const isOfAKind = !isListed && (ownTitles.has(name.words.join(" ")) || isNumbered(name, byName));
    const isWalkOn = (occurrence: Occurrence) => (isOfAKind && occurrence.appearance.speaks) || isDescribed(occurrence);
    if (!occurrences.some(isWalkOn) || isRecurringPart(occurrences)) {
      named.push(...namesakesAmong(occurrences).map(clusterOf));
      continue;
    }
    const regular: Occurrence[] = [];
    for (const inWork of groupBy(occurrences, ({ source }) => source.work).values()) {
      if (inWork.every(isWalkOn)) walkOns.push(clusterOf(inWork));
      else regular.push(...inWork);
    }
    if (regular.length > 0) named.push(clusterOf(regular));
  }
  return { named: linkClusters(named).filter(({ documents: count }) => count > 0), walkOns, ownTitles };
}
