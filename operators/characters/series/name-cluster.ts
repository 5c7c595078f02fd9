import type { CastMember } from "../../../schemas/records.js";
import { givenNames } from "../../lexicon/given-names.js";
import { ages } from "../../lexicon/titles.js";
import { type Gender, genderOf } from "../../lexicon/word-lists.js";
import { groupBy, total } from "../../lists.js";
import { isDescription } from "../names/labels.js";
import { givenNamesAgree, type Name, resemble, withTitlesUpTo } from "../names/name.js";
import type { NamedAppearance } from "./document-names.js";
import { type NameCount, type NameCounts, usualSpelling } from "./name-counts.js";
import { inStoryOrder, nameSpelled, type Occurrence } from "./occurrences.js";

/** A longer name is more likely a list of credits. */
const mostWords = 4;

/** A name that a cluster goes by, with the evidence for it. */
export interface AttestedName extends Omit<NameCount, "spellings" | "inCast"> {
  name: Name;
  spelling: string | null;
  inCast: boolean;
}

function attested(count: NameCount, ownTitles: ReadonlySet<string>): AttestedName {
  const { documents, asMainName, asLabel, isStated, inCast } = count;
  const spelling = usualSpelling(count);
  const read = spelling === null ? inCast! : nameSpelled(spelling);
  const name = withTitlesUpTo(read, (word) => ownTitles.has(word));
  return { name, spelling, documents, asMainName, asLabel, isStated, inCast: inCast !== null };
}

/** Whether a full name can be what a shorter or equal one stands for. */
export const expands = (full: Name, short: Name): boolean =>
  resemble(full, short) || (short.words.length === 1 && givenNamesAgree(short.words[0]!, full.words[0]!));

function mergeInOrder(some: readonly Occurrence[], others: readonly Occurrence[]): Occurrence[] {
  const merged: Occurrence[] = [];
  let next = 0;
  for (const one of some) {
    while (next < others.length && inStoryOrder(others[next]!, one) < 0) merged.push(others[next++]!);
    merged.push(one);
  }
  return merged.concat(others.slice(next));
}

/** The occurrences that are taken for one character, and what they say of its names. It never changes. */
export class NameCluster {
  /** By `Name.key`, and in that order. */
  readonly names = new Map<string, AttestedName>();
  /** The names under which a document or the cast lists it. */
  readonly mainNames: AttestedName[] = [];
  /** The best attested name of several words, then any others that a label or the cast gives. */
  readonly fullNames: AttestedName[];
  /** Its full names, then its other main names. */
  readonly ownNames: AttestedName[];
  readonly gender: Gender | null;
  /** How many documents it is in. */
  readonly documents: number = 0;

  /** `occurrences` are in story order. `ownTitles` are words that this series uses as titles. */
  constructor(
    readonly occurrences: readonly Occurrence[],
    private readonly counts: NameCounts,
    readonly member: CastMember | null,
    readonly ownTitles: ReadonlySet<string>,
    readonly isWalkOn: boolean,
  ) {
    for (let at = 0; at < occurrences.length; at++) {
      if (at === 0 || occurrences[at]!.document !== occurrences[at - 1]!.document) this.documents++;
    }
    for (const key of [...counts.names.keys()].sort()) {
      const name = attested(counts.names.get(key)!, ownTitles);
      this.names.set(key, name);
      if (name.asMainName > 0 || name.inCast) this.mainNames.push(name);
    }
    this.fullNames = this.findFullNames();
    this.ownNames = this.fullNames.length === 0 ? this.mainNames : [...new Set([...this.fullNames, ...this.mainNames])];
    this.gender = this.findGender();
  }

  /** Its mentions and turns. */
  get size(): number {
    return this.counts.totals.size;
  }

  get speaks(): boolean {
    return this.counts.totals.speaking > 0;
  }

  get isEverPresent(): boolean {
    return this.counts.totals.present > 0;
  }

  /** Its entry in the cast of the first document that has one for it. */
  get firstListed(): NamedAppearance | undefined {
    if (this.counts.totals.listed === 0) return undefined;
    return this.occurrences.find(({ appearance }) => appearance.inCast)!.appearance;
  }

  /** Its entry in the series' cast, or else in a document's. */
  get listing(): Pick<CastMember, "name" | "gender" | "age"> | undefined {
    return this.member ?? this.firstListed;
  }

  /** How many documents must give it a name. The larger a part, the more names it is given by mistake or in jest. */
  get leastSupport(): number {
    return this.documents > 100 ? 3 : this.documents > 2 ? 2 : 1;
  }

  /** In how many documents it is called by one word, with or without a title. */
  usesOf(word: string): number {
    let uses = 0;
    for (const { name, documents } of this.names.values()) {
      if (name.words.length === 1 && name.words[0] === word) uses += documents;
    }
    return uses;
  }

  mergedWith(other: NameCluster): NameCluster {
    const occurrences = mergeInOrder(this.occurrences, other.occurrences);
    const [larger, smaller] = this.names.size < other.names.size ? [other, this] : [this, other];
    return new NameCluster(
      occurrences,
      larger.counts.plus(smaller.counts),
      this.member ?? other.member,
      this.ownTitles,
      false,
    );
  }

  /** The cast's word, or what three in four of the documents that suggest any say, or else its given name's. */
  private findGender(): Gender | null {
    const listed = genderOf(this.member?.gender ?? null);
    if (listed) return listed;
    const { F, M } = this.counts.totals;
    const full = this.fullNames[0]?.name;
    // A document that never gives Ana Ross's given name takes `ROSS` for a man, unless it shows otherwise.
    const misleading =
      full && this.usesOf(full.words.at(-1)!) > this.usesOf(full.words[0]!) && givenNames.get(full.words.at(-1)!);
    if (misleading && misleading !== full.gender) {
      const other = misleading === "F" ? "M" : "F";
      if (full.gender || this.counts.totals[other] > this.leastSupport) return other;
    }
    return F > 0 && F >= 3 * M ? "F" : M > 0 && M >= 3 * F ? "M" : (full?.gender ?? null);
  }

  private mayBeFullName({ name, inCast, asMainName }: AttestedName): boolean {
    const { words } = name;
    if (words.length === 1 || inCast) return words.length > 1;
    if (this.ownTitles.has(words.at(-1)!) || (words.length > mostWords && asMainName === 0)) return false;
    if (ages.has(words[0]!) && this.mainNames.some((main) => main.name.whole === words.slice(1).join(""))) return false;
    return asMainName > 0 || (!isDescription(name) && words.at(-1)!.length > 1 && words[0] !== words[1]);
  }

  private findFullNames(): AttestedName[] {
    const long = [...this.names.values()].filter((each) => this.mayBeFullName(each));
    if (long.length === 0) return long;
    const { mainNames, leastSupport } = this;
    let [best, bestScore] = [undefined as AttestedName | undefined, 0];
    // "Captain Mara Voss" and "Mara T. Voss" both bear out Mara Voss.
    for (const forms of groupBy(long, ({ name }) => `${name.words[0]} ${name.words.at(-1)}`).values()) {
      const plainest = forms.reduce((one, other) => (isPlainer(other, one) ? other : one));
      const support = total(forms, ({ documents }) => documents);
      const fitsMainName = mainNames.some(({ name }) => expands(plainest.name, name));
      const { words } = plainest.name;
      const shortUses = Math.min(this.usesOf(words[0]!), this.usesOf(words.at(-1)!));
      const isListed =
        forms.some(({ asLabel, isStated }) => asLabel > 0 || isStated) ||
        mainNames.every(({ name }) => name.words.length > 1);
      if (!isListed && support + Number(shortUses > 1) < leastSupport + (fitsMainName ? 0 : 2)) continue;
      // A title comes with an introduction more often than with a namesake.
      const titled = total(forms, ({ name, documents }) => (name.titles.length > 0 ? documents : 0));
      const evidence = support + titled + shortUses + (isListed ? 0.5 : 0);
      const score = forms.some(({ inCast }) => inCast) ? Infinity : fitsMainName ? evidence : evidence / 2;
      if (score > bestScore) [best, bestScore] = [plainest, score];
    }
    const listed = long.filter((each) => each !== best && (each.asLabel > 0 || each.inCast));
    return best ? [best, ...listed] : listed;
  }
}

const isPlainer = (one: AttestedName, other: AttestedName) =>
  (one.name.words.length - other.name.words.length ||
    one.name.titles.length - other.name.titles.length ||
    other.documents - one.documents) < 0;

/** A total order that depends on nothing but the clusters and the story. */
export function largestFirst(one: NameCluster, other: NameCluster): number {
  const [[first], [otherFirst]] = [one.occurrences, other.occurrences];
  if (one.size !== other.size) return other.size - one.size;
  // Only a member of the cast can be in no document, and so have no size.
  return first && otherFirst ? inStoryOrder(first, otherFirst) : one.member!.name < other.member!.name ? -1 : 1;
}
