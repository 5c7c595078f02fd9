import type { CastMember } from "../../../schemas/records.js";
import { givenNames } from "../../lexicon/given-names.js";
import { type Gender, genderOf } from "../../lexicon/word-lists.js";
import { groupBy, total } from "../../lists.js";
import { isDescription } from "../names/labels.js";
import { givenNamesAgree, type Name, namesOfMember, resemble } from "../names/name.js";
import { genderIn, inStoryOrder, nameSpelled, type Occurrence } from "./occurrences.js";

/** A name that a cluster goes by, with the evidence for it. Counts are of documents. */
export interface AttestedName {
  name: Name;
  /** In ordinary case, where any document has it so. Null for a name that was only read out of a cast entry. */
  spelling: string | null;
  documents: number;
  /** Where it is the name under which the character is listed, and not an alias. */
  asMainName: number;
  asLabel: number;
  /** Whether a summary or a cast gives it, which is surer than a guess at who a speech means. */
  isStated: boolean;
  inCast: boolean;
}

const isInOrdinaryCase = (spelling: string) => /^\p{Lu}.*\p{Ll}/u.test(spelling) && !/\p{Lu}{2}/u.test(spelling);

/** "La Forge" says more than `LAFORGE`. "O'brien" is only `O'BRIEN` as the parser was given it. */
const improves = (spelling: string, known: string | null) =>
  known === null ||
  (!isInOrdinaryCase(known) && isInOrdinaryCase(spelling) && spelling !== known[0] + known.slice(1).toLowerCase());

/** Whether a full name can be what a shorter or equal one stands for. */
export const expands = (full: Name, short: Name): boolean =>
  resemble(full, short) || (short.words.length === 1 && givenNamesAgree(short.words[0]!, full.words[0]!));

/** The occurrences that are taken for one character, and what they say of its names. */
export class NameCluster {
  readonly names = new Map<string, AttestedName>();
  /** How many documents it is in. */
  documents = 0;
  /** Its mentions and turns. */
  size = 0;
  turns = 0;
  speaks = false;
  mergedInto: NameCluster | null = null;
  private readonly genderCounts = { F: 0, M: 0 };
  private knownFullNames: AttestedName[] | undefined;

  /** `occurrences` are in story order. `ownTitles` are words that this series uses as titles. */
  constructor(
    readonly occurrences: Occurrence[],
    public member: CastMember | null,
    readonly ownTitles: ReadonlySet<string>,
  ) {
    for (const occurrence of occurrences) this.count(occurrence);
    this.countDocuments();
    if (!member) return;
    for (const spelling of [member.name, ...member.aliases]) this.attested(nameSpelled(spelling), spelling);
    for (const name of namesOfMember(member))
      Object.assign(this.attested(name, null), { inCast: true, isStated: true });
  }

  get root(): NameCluster {
    return this.mergedInto?.root ?? this;
  }

  /** The cast's word, or what three in four of the documents that suggest any say, or else its given name's. */
  get gender(): Gender | null {
    const listed = genderOf(this.member?.gender ?? null);
    if (listed) return listed;
    const { F, M } = this.genderCounts;
    const full = this.fullNames[0]?.name;
    // A document that never gives Ana Ross's given name takes `ROSS` for a man, unless it shows otherwise.
    const misleading =
      full && this.usesOf(full.words.at(-1)!) > this.usesOf(full.words[0]!) && givenNames.get(full.words.at(-1)!);
    if (misleading && misleading !== full.gender) {
      const other = misleading === "F" ? "M" : "F";
      if (full.gender || this.genderCounts[other] > this.leastSupport) return other;
    }
    return F > 0 && F >= 3 * M ? "F" : M > 0 && M >= 3 * F ? "M" : (full?.gender ?? null);
  }

  /** The names under which a document or the cast lists it. */
  get mainNames(): AttestedName[] {
    return [...this.names.values()].filter(({ asMainName, inCast }) => asMainName > 0 || inCast);
  }

  /** How many documents must give it a name. The larger a part, the more names it is given by mistake or in jest. */
  get leastSupport(): number {
    return this.documents > 100 ? 3 : this.documents > 2 ? 2 : 1;
  }

  /** The best attested name of several words, then any others that a label or the cast gives. */
  get fullNames(): AttestedName[] {
    return (this.knownFullNames ??= this.findFullNames());
  }

  /** In how many documents it is called by one word, with or without a title. */
  usesOf(word: string): number {
    let uses = 0;
    for (const { name, documents } of this.names.values()) {
      if (name.words.length === 1 && name.words[0] === word) uses += documents;
    }
    return uses;
  }

  absorb(other: NameCluster): void {
    other.mergedInto = this;
    this.member ??= other.member;
    for (const occurrence of other.occurrences) this.occurrences.push(occurrence);
    this.occurrences.sort(inStoryOrder);
    for (const occurrence of other.occurrences) this.count(occurrence);
    for (const { name, spelling, inCast } of other.names.values()) {
      if (inCast) Object.assign(this.attested(name, spelling), { inCast, isStated: true });
    }
    this.countDocuments();
    this.knownFullNames = undefined;
  }

  private countDocuments(): void {
    const { occurrences } = this;
    this.documents = 0;
    occurrences.forEach(({ position }, index) => {
      if (index === 0 || position !== occurrences[index - 1]!.position) this.documents++;
    });
  }

  private count(occurrence: Occurrence): void {
    const { appearance, source } = occurrence;
    const gender = genderIn(occurrence);
    if (gender) this.genderCounts[gender]++;
    this.size += 1 + appearance.mentions + appearance.turns;
    this.turns += appearance.turns;
    this.speaks ||= appearance.speaks;
    const isStated = source.kind === "summary";
    const main = this.attested(nameSpelled(appearance.name), appearance.name);
    main.documents++;
    main.asMainName++;
    if (appearance.speaks) main.asLabel++;
    main.isStated ||= isStated || appearance.inCast;
    for (const spelling of appearance.aliases) {
      const alias = this.attested(nameSpelled(spelling), spelling);
      if (alias !== main) alias.documents++;
      alias.isStated ||= isStated;
    }
  }

  private attested(name: Name, spelling: string | null): AttestedName {
    let attested = this.names.get(name.key);
    if (!attested) {
      const start = 1 + name.words.slice(0, -1).findLastIndex((word) => this.ownTitles.has(word));
      if (start > 0)
        name = { ...name, titles: [...name.titles, ...name.words.slice(0, start)], words: name.words.slice(start) };
      attested = { name, spelling, documents: 0, asMainName: 0, asLabel: 0, isStated: false, inCast: false };
      this.names.set(name.key, attested);
    } else if (spelling !== attested.spelling && spelling !== null && improves(spelling, attested.spelling)) {
      attested.spelling = spelling;
    }
    return attested;
  }

  private mayBeFullName({ name, inCast, asMainName }: AttestedName): boolean {
    const { words } = name;
    if (words.length === 1 || inCast) return words.length > 1;
    if (this.ownTitles.has(words.at(-1)!)) return false;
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
