import type { CastMember } from "../../../schemas/records.js";
import { total } from "../../lists.js";
import { type Gender, genderOf, gendersClash } from "../../lexicon/word-lists.js";
import { type Name, namesClash, shortens } from "../names/name.js";

/** One name as a whole series uses it. */
export interface NameUse {
  name: Name;
  /** How many documents use it. */
  documents: number;
  /** The documents in which it is a speaker's label. */
  speaksIn: number[];
  /** For each other name, how many documents take the two for one person. */
  aliases: Map<NameUse, number>;
  /** Documents that suggest a woman, less those that suggest a man. */
  genderLead: number;
  group: NameGroup;
}

/** The names of one character. */
export interface NameGroup {
  uses: NameUse[];
  member: CastMember | null;
}

/** A name that more characters than this share picks out none of them, and comparing it with each is slow. */
const mostNamesakes = 50;
/** When `LAFORGE` is called Geordi in this many documents, the odd script's `GEORDI` is he. */
const establishingDocuments = 5;

export function suggestedGender(group: NameGroup): Gender | null {
  const lead = total(group.uses, (use) => use.genderLead);
  return genderOf(group.member?.gender ?? null) ?? (lead > 0 ? "F" : lead < 0 ? "M" : null);
}

function speakTogether(one: NameUse, other: NameUse): boolean {
  const [rarer, commoner] = one.speaksIn.length < other.speaksIn.length ? [one, other] : [other, one];
  return rarer.speaksIn.some((document) => commoner.speaksIn.includes(document));
}

/** `TRYLA` and `SCOTT` may share a Tryla Scott, but it takes a cast or many documents to make two such speakers one. */
function haveUnlikeLabels(one: NameGroup, other: NameGroup): boolean {
  const labels = ({ uses }: NameGroup) => uses.filter(({ speaksIn }) => speaksIn.length > 0);
  return labels(one).some((label) => labels(other).some(({ name }) => !resemble(label.name, name)));
}

/** A name that one document of several gave to a character. It must not keep the character from their cast entry. */
function isStrayAlias(alias: NameUse): boolean {
  const claims = total(alias.group.uses, ({ aliases }) => aliases.get(alias) ?? 0);
  return alias.documents === 0 && claims === 1 && total(alias.group.uses, ({ documents }) => documents) > 2;
}

function canMerge(one: NameGroup, other: NameGroup, isEstablished = false): boolean {
  if (one === other || (one.member && other.member)) return false;
  if (!one.member && !other.member && !isEstablished && haveUnlikeLabels(one, other)) return false;
  const [listed, unlisted] = other.member ? [other, one] : [one, other];
  const castGender = genderOf(listed.member?.gender ?? null);
  return unlisted.uses.every((use) => {
    if (listed.member && isStrayAlias(use)) return true;
    if (gendersClash(castGender, use.name.titleGender)) return false;
    if (listed.uses.some((known) => speakTogether(known, use))) return false;
    const agrees = (known: NameUse) => !namesClash(known.name, use.name);
    // A cast member's aliases may be unlike each other, so a name need only agree with one that it resembles.
    return listed.member
      ? listed.uses.some((known) => agrees(known) && resemble(known.name, use.name)) || listed.uses.every(agrees)
      : listed.uses.every(agrees);
  });
}

const resemble = (one: Name, other: Name) => shortens(one, other) || shortens(other, one);

function merge(into: NameGroup, from: NameGroup): void {
  into.member ??= from.member;
  for (const use of from.uses) use.group = into;
  into.uses.push(...from.uses);
}

function mergeAliases(uses: NameUse[]): void {
  const links = uses.flatMap((use) =>
    [...use.aliases]
      .sort(([one], [other]) => (one.name.key < other.name.key ? -1 : 1))
      .map(([alias, documents]) => ({ use, alias, documents })),
  );
  for (const { use, alias, documents } of links.sort((one, other) => other.documents - one.documents)) {
    // That two unlike names are one person must be more than the odd document's belief.
    const isCredible =
      documents > Math.max(1, alias.documents / 2) || resemble(use.name, alias.name) || use.documents === 1;
    const isEstablished = documents >= establishingDocuments && documents > 2 * alias.documents;
    if (isCredible && canMerge(use.group, alias.group, isEstablished)) merge(use.group, alias.group);
  }
}

/** The only candidate, or the one that the series speaks of at least twice as often as any other. */
function clearChoice(use: NameUse, candidates: NameGroup[]): NameGroup | undefined {
  const gender = suggestedGender(use.group);
  const likely = candidates.filter((group) => !gendersClash(gender, suggestedGender(group)));
  const weight = (group: NameGroup) => total(group.uses, ({ documents }) => documents) + (group.member ? 1 : 0);
  const [first, second] = (candidates.length > 1 ? likely : candidates).sort((a, b) => weight(b) - weight(a));
  return second && weight(first!) < 2 * weight(second) ? undefined : first;
}

function mergeShortForms(uses: NameUse[]): void {
  const bearers = new Map<string, NameUse[]>();
  for (const use of uses) {
    for (const word of new Set([...use.name.words, use.name.words.join("")])) {
      if (!bearers.get(word)?.push(use)) bearers.set(word, [use]);
    }
  }
  // Given names choose first: with WESLEY taken, CRUSHER is someone else.
  const passes: Array<(short: Name, full: Name) => boolean> = [
    (short, full) => short.words.join("") === full.words.join(""),
    (short, full) => short.words.length > 1 || short.words[0] === full.words[0],
    () => true,
  ];
  for (const applies of passes) {
    for (const use of uses) {
      const { name } = use;
      const namesakes = bearers.get(name.words.at(-1)!)!;
      if (namesakes.length === 1 || namesakes.length > mostNamesakes) continue;
      const fuller = namesakes.filter(
        (full) => full.name.suffix === name.suffix && applies(name, full.name) && shortens(name, full.name),
      );
      const candidates = [...new Set(fuller.map((full) => full.group))].filter((group) => canMerge(use.group, group));
      const chosen = clearChoice(use, candidates);
      if (chosen) merge(chosen, use.group);
    }
  }
}

/** Merges the groups of names that are one character's. The result does not depend on the order of `uses`. */
export function groupNames(uses: Iterable<NameUse>): void {
  const ordered = [...uses].sort(
    (one, other) =>
      other.name.words.length - one.name.words.length ||
      other.documents - one.documents ||
      (one.name.key < other.name.key ? -1 : 1),
  );
  mergeAliases(ordered);
  mergeShortForms(ordered);
}
