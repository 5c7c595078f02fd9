import type { CastMember } from "../../../schemas/records.js";
import { givenNames } from "../../lexicon/given-names.js";
import { groupBy } from "../../lists.js";
import { MultiMap } from "../../multi-map.js";
import { isCrowd } from "../names/labels.js";
import { type Name, namesOfMember } from "../names/name.js";
import { NameCluster } from "./name-cluster.js";
import { isDescribed, NameCounts } from "./name-counts.js";
import { namesakesAmong } from "./namesakes.js";
import { type Delta, inStoryOrder, nameSpelled, type Occurrence } from "./occurrences.js";

/** A description such as `DOCTOR` or `MOM` is one character when it has a large part in this many works. */
const leastRecurringParts = 4;
/** How many speakers' names a word must open to be taken for a title. */
const leastTitleBearers = 3;
/** Fewer turns than these may be a slip, or a title that was used as a label. */
const leastSpeakerTurns = 10;

/** All the occurrences of one name, or of the names of one member of the cast. */
interface Entry {
  name: Name;
  member: CastMember | null;
  /** In story order. */
  occurrences: Occurrence[];
  counts: NameCounts;
  /** The words that stand before it in its longer names, if it is a speaker's name of one word. */
  openers: string[];
  clusters: NameCluster[];
  /** By work. */
  walkOns: Map<string, NameCluster>;
}

const isSpeaker = ({ name, counts }: Entry) => name.words.length === 1 && counts.totals.turns >= leastSpeakerTurns;

function openersOf(entry: Entry): string[] {
  if (!isSpeaker(entry)) return [];
  const openers = new Set<string>();
  for (const { spellings } of entry.counts.names.values()) {
    for (const spelling of spellings.keys()) {
      const { words } = nameSpelled(spelling);
      const opener = words[words.indexOf(entry.name.words[0]!) - 1];
      if (opener !== undefined && !givenNames.has(opener)) openers.add(opener);
    }
  }
  return [...openers];
}

const hasWord = ({ counts }: Entry, word: string) => [...counts.names.keys()].some((key) => key.includes(word));

/** A scope's occurrences by name, and the clusters that equal names make before any two names are compared. */
export class NameIndex {
  /** The titles of the series' own world. "Vedek" opens the names of several speakers, and is no one's name. */
  readonly ownTitles = new Set<string>();
  /** By `Name.key`. A member's entry has several. */
  private readonly entries = new Map<string, Entry>();
  private readonly bearersOfOpener = new MultiMap<string, Entry>();
  private readonly stale: Set<Entry>;

  constructor(members: readonly CastMember[]) {
    const entries = members.map((member) => this.newEntry(nameSpelled(member.name), member));
    const file = (entry: Entry, { key }: Name) => this.entries.has(key) || this.entries.set(key, entry);
    // What the cast spells out outranks what is read into its entries.
    for (const entry of entries) file(entry, entry.name);
    for (const entry of entries) for (const alias of entry.member!.aliases) file(entry, nameSpelled(alias));
    for (const entry of entries) for (const name of namesOfMember(entry.member!)) file(entry, name);
    this.stale = new Set(this.entries.values());
  }

  private occurrencesOf(key: string): readonly Occurrence[] {
    return this.entries.get(key)?.occurrences ?? [];
  }

  /** Whether several scripts have a speaker of this name. */
  isLabel(key: string): boolean {
    return (this.entries.get(key)?.counts.names.get(key)?.asLabel ?? 0) > 1;
  }

  /** `moved` are occurrences whose distance from those around them has changed. */
  update({ added, removed }: Delta<Occurrence>, moved: readonly Occurrence[]): Delta<NameCluster> {
    const entryOf = ({ appearance }: Occurrence) => this.entryOf(nameSpelled(appearance.name));
    const isSomeone = ({ appearance: { name, inCast } }: Occurrence) =>
      inCast || !isCrowd(nameSpelled(name)) || this.entries.get(nameSpelled(name).key)?.member;
    const [arriving, leaving] = [
      groupBy(added.filter(isSomeone), entryOf),
      groupBy(removed.filter(isSomeone), entryOf),
    ];
    const openers = new Set<string>();
    const works = new Set([...added, ...removed].map(({ source }) => source.work));
    for (const entry of new Set([...arriving.keys(), ...leaving.keys()])) {
      const affected = [...entry.openers, entry.name.whole];
      this.recount(entry, arriving.get(entry) ?? [], new Set(leaving.get(entry)));
      for (const word of [...affected, ...entry.openers]) openers.add(word);
      const { suffix, key } = entry.name;
      const unnumbered = suffix === "2" ? this.entries.get(key.slice(0, -1)) : undefined;
      for (const each of [entry, unnumbered]) if (each) this.stale.add(each);
    }
    for (const occurrence of moved.filter(isSomeone)) this.stale.add(entryOf(occurrence));
    const retitled = this.reviseTitles(openers);
    const delta: Delta<NameCluster> = { added: [], removed: [] };
    for (const entry of new Set([...this.stale, ...retitled])) {
      this.regroup(entry, (work) => retitled.has(entry) || works.has(work), delta);
    }
    this.stale.clear();
    return delta;
  }

  private newEntry(name: Name, member: CastMember | null): Entry {
    const counts = NameCounts.of([], member);
    return { name, member, occurrences: [], counts, openers: [], clusters: [], walkOns: new Map() };
  }

  private entryOf(name: Name): Entry {
    return this.entries.get(name.key) ?? this.entries.set(name.key, this.newEntry(name, null)).get(name.key)!;
  }

  private recount(entry: Entry, arriving: Occurrence[], leaving: ReadonlySet<Occurrence>): void {
    const kept = leaving.size > 0 ? entry.occurrences.filter((each) => !leaving.has(each)) : entry.occurrences;
    const isAppended = kept.length === 0 || arriving.length === 0 || inStoryOrder(kept.at(-1)!, arriving[0]!) < 0;
    entry.occurrences = isAppended ? kept.concat(arriving) : kept.concat(arriving).sort(inStoryOrder);
    entry.counts =
      leaving.size > 0 || kept.length === 0
        ? NameCounts.of(entry.occurrences, entry.member)
        : entry.counts.plus(NameCounts.of(arriving));
    // "Jean Luc" and "Jean-Luc" have one key and other words, so the first in the story speaks for them.
    if (!entry.member && entry.occurrences[0]) entry.name = nameSpelled(entry.occurrences[0].appearance.name);
    for (const opener of entry.openers) this.bearersOfOpener.delete(opener, entry);
    entry.openers = openersOf(entry);
    for (const opener of entry.openers) this.bearersOfOpener.add(opener, entry);
    if (!entry.member && entry.occurrences.length === 0) this.entries.delete(entry.name.key);
  }

  /** Returns the entries whose names read differently now. */
  private reviseTitles(words: Iterable<string>): Set<Entry> {
    const revised: string[] = [];
    for (const word of words) {
      const hasBearers = this.bearersOfOpener.get(word).length >= leastTitleBearers;
      const namesake = hasBearers ? this.entries.get(nameSpelled(word).key) : undefined;
      const isTitle = hasBearers && !(namesake && !namesake.member && isSpeaker(namesake));
      if (isTitle === this.ownTitles.has(word)) continue;
      if (isTitle) this.ownTitles.add(word);
      else this.ownTitles.delete(word);
      revised.push(word);
    }
    if (revised.length === 0) return new Set();
    return new Set([...this.entries.values()].filter((entry) => revised.some((word) => hasWord(entry, word))));
  }

  /** Tells the occurrences that are walk-ons, or is undefined when none is. */
  private walkOnTest({ name, member, counts: { totals } }: Entry): ((occurrence: Occurrence) => boolean) | undefined {
    // Where scripts have a `ROMULAN 2`, `ROMULAN` is one of a kind. A single `RIKER 2` is a double.
    const isNumbered = name.suffix === "" && this.occurrencesOf(`${name.key}2`).length >= 2;
    const isOfAKind = totals.listed === 0 && (isNumbered || this.ownTitles.has(name.whole));
    const recurs = totals.largeParts >= leastRecurringParts && 3 * totals.largeParts >= totals.speaking;
    if (member || recurs || (!isOfAKind && totals.described === 0)) return undefined;
    return (occurrence) => (isOfAKind && occurrence.appearance.speaks) || isDescribed(occurrence);
  }

  /** A walk-on is kept as it is unless its work `hasChanged`, because a long series has hundreds with one label. */
  private regroup(entry: Entry, hasChanged: (work: string) => boolean, delta: Delta<NameCluster>): void {
    const { member, occurrences, counts, walkOns: former } = entry;
    const clusterOf = (some: Occurrence[], isWalkOn = false) =>
      new NameCluster(some, some === occurrences ? counts : NameCounts.of(some), member, this.ownTitles, isWalkOn);
    const isWalkOn = this.walkOnTest(entry);
    let regular = occurrences;
    entry.walkOns = new Map();
    if (isWalkOn) {
      regular = [];
      for (const [work, inWork] of groupBy(occurrences, ({ source }) => source.work)) {
        if (!inWork.every(isWalkOn)) regular.push(...inWork);
        else entry.walkOns.set(work, (!hasChanged(work) && former.get(work)) || clusterOf(inWork, true));
      }
      regular.sort(inStoryOrder);
    }
    for (const [work, cluster] of former) if (entry.walkOns.get(work) !== cluster) delta.removed.push(cluster);
    for (const [work, cluster] of entry.walkOns) if (former.get(work) !== cluster) delta.added.push(cluster);
    delta.removed.push(...entry.clusters);
    entry.clusters = (member ? [regular] : namesakesAmong(regular)).map((some) => clusterOf(some));
    delta.added.push(...entry.clusters);
  }
}
