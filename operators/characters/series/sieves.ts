import { formalNames } from "../../lexicon/diminutives.js";
import { givenNames } from "../../lexicon/given-names.js";
import { gendersClash, wordSet } from "../../lexicon/word-lists.js";
import { total } from "../../lists.js";
import { isDescription } from "../names/labels.js";
import { familyTitle, givenNamesAgree, isMistyping, type Name, namesClash, resemble, soundOf } from "../names/name.js";
import type { AttestedName, NameCluster } from "./name-cluster.js";
import { firstFrom } from "./occurrences.js";
import { storyReach } from "./story.js";

/** When `LAFORGE` is called Geordi in this many documents, a speaker `GEORDI` is he. */
const establishingDocuments = 3;
/** In how many documents a regular is, at least. */
export const regularDocuments = 5;

/** Why one cluster may be another. */
export interface Link {
  /** How likely the other is to go by this name, from 0 to about 1. */
  strength: number;
  /** Whether it holds even though documents list the two apart, as when a transcriber slips between two labels. */
  isFirm: boolean;
}

/** One kind of evidence. A cluster is compared with those whose `keys` include one of its `queries`. */
export interface Sieve {
  keys(cluster: NameCluster): string[];
  queries(cluster: NameCluster): string[];
  link(cluster: NameCluster, candidate: NameCluster): Link | undefined;
}

const firstPosition = ({ occurrences }: NameCluster) => occurrences[0]!.document.position;

const agree = (one: Name, other: Name) =>
  one.suffix === other.suffix && resemble(one, other) && !namesClash(one, other);

const anyPair = (some: AttestedName[], others: AttestedName[], holds: (one: Name, other: Name) => boolean) =>
  some.some((one) => others.some((other) => holds(one.name, other.name)));

const bothHaveFullNames = (one: NameCluster, other: NameCluster) =>
  one.fullNames.length > 0 && other.fullNames.length > 0;

/** A part that is labelled `MOM` is not short for `MOM COMPUTER`. */
const isShortName = ({ name, asLabel }: AttestedName) =>
  name.words.length === 1 && !(asLabel > 0 && isDescription(name));

const lastWords = (names: AttestedName[]) => names.map(({ name }) => name.words.at(-1)!);
const firstWords = (names: AttestedName[]) => names.map(({ name }) => name.words[0]!);
const runTogether = (names: AttestedName[]) => names.map(({ name }) => name.whole);

/** Writers use a common name again, so alone it means only someone who is in the story at the time, or a regular. */
function isWithinReach(cluster: NameCluster, bearer: NameCluster): boolean {
  if (bearer.member || cluster.member) return true;
  const [earlier, later] = firstPosition(cluster) < firstPosition(bearer) ? [cluster, bearer] : [bearer, cluster];
  const isMinor = 10 * earlier.documents < later.documents;
  if (!isMinor && earlier.documents >= regularDocuments) return true;
  const { position } = earlier.occurrences.at(isMinor ? earlier.occurrences.length >> 1 : -1)!.document;
  return position + (isMinor ? 1 : storyReach) >= firstPosition(later);
}

/** A script and the summary that retells it are next to each other in the story. */
const shareWork = ({ occurrences: some }: NameCluster, { occurrences }: NameCluster) =>
  some.some(({ source, document }) => {
    const from = firstFrom(occurrences, document.position - 1);
    return occurrences.slice(from, from + 3).some((each) => each.source.work === source.work);
  });

const gendersAllow = (one: NameCluster, other: NameCluster) => !gendersClash(one.gender, other.gender);

const takesPart = ({ member, isEverPresent }: NameCluster) => member !== null || isEverPresent;

/** `TONY`, who is called Tony Stark, and `ANTHONY STARK`. */
const sameFullName: Sieve = {
  keys: ({ fullNames }) => [...lastWords(fullNames), ...firstWords(fullNames), ...runTogether(fullNames)],
  queries: ({ fullNames }) => [...lastWords(fullNames), ...runTogether(fullNames)],
  link(cluster, candidate) {
    if (!anyPair(cluster.fullNames, candidate.fullNames, agree)) return undefined;
    // Two entries of one summary or cast were kept apart for a reason.
    const isStated = cluster.fullNames[0]!.isStated && candidate.fullNames[0]!.isStated;
    return { strength: 1, isFirm: !isStated };
  },
};

/** What a cluster's aliases say of a name, under any title that goes with it. */
function aliasSupport({ names }: NameCluster, name: Name): { documents: number; isStated: boolean } {
  const support = { documents: 0, isStated: false };
  for (const alias of names.values()) {
    if (alias.name.whole !== name.whole || !agree(alias.name, name)) continue;
    support.documents += alias.documents - alias.asMainName;
    support.isStated ||= alias.isStated && alias.asMainName === 0;
  }
  return support;
}

function linkByAlias(own: AttestedName, cluster: NameCluster, candidate: NameCluster): Link | undefined {
  const { documents, isStated } = aliasSupport(candidate, own.name);
  const isOneWord = own.name.words.length === 1;
  const uses = total(cluster.mainNames, ({ name, asMainName }) => (name.whole === own.name.whole ? asMainName : 0));
  // One stray form does not speak for the whole cluster.
  if (4 * uses < cluster.documents) return undefined;
  const areSpeakers = cluster.speaks && candidate.speaks;
  const needed = isStated ? 1 : areSpeakers ? establishingDocuments : Math.max(2, candidate.leastSupport);
  if (documents < needed || 4 * documents < Math.min(uses, candidate.documents)) return undefined;
  // That a script did not tie a name in its text to a speaker says nothing against the tie.
  const outweighs = documents > 2 * (own.isStated || !isOneWord ? own.documents : own.asLabel);
  if (!gendersAllow(cluster, candidate) && documents <= 2 * own.documents) return undefined;
  if (bothHaveFullNames(cluster, candidate) && (isOneWord || !(outweighs || isStated))) return undefined;
  const isOwnName = candidate.ownNames.some(({ name }) => resemble(name, own.name));
  // A word of the candidate's own name may be a relative's too, which the later sieves weigh.
  if (
    isOneWord &&
    isOwnName &&
    (own.name.titles.length > 0 ? !candidate.names.has(own.name.key) : documents < establishingDocuments)
  ) {
    return undefined;
  }
  if (givenNames.has(own.name.whole) && !isWithinReach(cluster, candidate)) return undefined;
  const isFirm = documents >= establishingDocuments && outweighs;
  return { strength: documents / candidate.documents, isFirm };
}

/** `GEORDI` and the `LAFORGE` who is called that, or Sparrow and the Anna Voss who is also known as Sparrow. */
const knownAlias: Sieve = {
  keys: ({ names }) => runTogether([...names.values()]),
  queries: ({ mainNames }) => runTogether(mainNames.filter(({ name }) => !isDescription(name))),
  link: (cluster, candidate) => cluster.mainNames.map((own) => linkByAlias(own, cluster, candidate)).find(Boolean),
};

interface ShortForm extends Partial<Pick<Sieve, "queries">> {
  /** The keys of some names. */
  wordsOf(names: AttestedName[]): string[];
  /** Whether the bearer's name may be of one word too. */
  mayBeAsShort?: boolean;
  fits(short: Name, known: Name): boolean;
  accepts(short: Name, cluster: NameCluster, bearer: NameCluster): boolean;
}

/** A name of one word, against the clusters with a name that `fits` it. */
function shortForm({ wordsOf, mayBeAsShort, queries, fits, accepts }: ShortForm): Sieve {
  return {
    keys: ({ ownNames }) => wordsOf(mayBeAsShort ? ownNames : ownNames.filter(({ name }) => name.words.length > 1)),
    queries: queries ?? ((cluster) => wordsOf(cluster.mainNames.filter(isShortName))),
    link(cluster, bearer) {
      if (bothHaveFullNames(cluster, bearer)) return undefined;
      const known = bearer.ownNames;
      const short = cluster.mainNames.find(
        ({ name }) =>
          name.words.length === 1 && known.some((each) => name.suffix === each.name.suffix && fits(name, each.name)),
      )?.name;
      if (!short || anyPair(cluster.mainNames, bearer.member ? bearer.fullNames.slice(0, 1) : known, namesClash)) {
        return undefined;
      }
      // A regular does not take a surname from someone who is talked of once.
      const isPassing = !takesPart(bearer);
      if (isPassing && bearer.fullNames.length > 0 && bearer.documents < cluster.leastSupport) return undefined;
      if (!accepts(short, cluster, bearer)) return undefined;
      const usage = bearer.usesOf(short.words[0]!) / Math.max(1, bearer.documents);
      return { strength: 0.5 + Math.min(1, usage), isFirm: false };
    },
  };
}

/** "Captain Voss" and `VOSS`. */
const sameWords = shortForm({
  wordsOf: runTogether,
  mayBeAsShort: true,
  fits: (short, known) => short.whole === known.whole,
  accepts: (short, cluster, bearer) =>
    gendersAllow(cluster, bearer) &&
    (!(familyTitle(short) || givenNames.has(short.whole)) || isWithinReach(cluster, bearer)),
});

/** "Mara" and Mara Voss. */
const givenName = shortForm({
  wordsOf: firstWords,
  fits: (short, known) => known.words.length > 1 && short.whole === known.words[0],
  accepts: (short, cluster, bearer) =>
    (gendersAllow(cluster, bearer) || shareWork(cluster, bearer)) &&
    // A speaker with a common name is not the celebrity whom other episodes talk of.
    (!givenNames.has(short.whole) || (isWithinReach(cluster, bearer) && (!cluster.speaks || takesPart(bearer)))),
});

const impersonators = wordSet("actor actress fake false impostor imposter");

const holdsTitle = ({ names }: NameCluster, { titles }: Name) =>
  [...names.values()].some(({ name }) => name.titles.some((title) => titles.includes(title)));

const isCalledAnyOf = (cluster: NameCluster, words: string[]) => words.some((word) => cluster.usesOf(word) > 0);

/** "Dr. Voss" and Mara Voss. */
const surname = shortForm({
  wordsOf: (names) => names.flatMap(({ name: { words } }) => (words.length > 1 ? words.slice(1) : words)),
  fits: (short, known) => known.words.includes(short.whole, 1) && !impersonators.has(known.words[0]!),
  accepts(short, cluster, bearer) {
    if (isCalledAnyOf(cluster, firstWords(bearer.fullNames))) return true;
    // `GRANDPA LANE` and `COACH LANE` are cast as others than a `TOM LANE` who is never called that.
    const isOtherPart = cluster.speaks && bearer.speaks && short.titles.length > 0 && !holdsTitle(bearer, short);
    return !isOtherPart && gendersAllow(cluster, bearer) && isWithinReach(cluster, bearer);
  },
});

/** "Sam" and Samwell Tarly, or "Jim" and James Gordon. */
const shortGivenName = shortForm({
  wordsOf: (names) => firstWords(names).flatMap((word) => [word.slice(0, 3), ...formalNames(word)]),
  fits: ({ titles, whole: word }, { words }) =>
    titles.length === 0 &&
    words.length > 1 &&
    Math.min(word.length, words[0]!.length) > 1 &&
    (word.length <= words[0]!.length || givenNames.has(word) || givenNames.has(words[0]!)) &&
    givenNamesAgree(word, words[0]!),
  accepts: (short, cluster, bearer) =>
    gendersAllow(cluster, bearer) &&
    isWithinReach(cluster, bearer) &&
    (!cluster.speaks || takesPart(bearer)) &&
    // Where both speak, and neither is ever called by the other's name, they are two.
    (!(cluster.speaks && bearer.speaks) ||
      isCalledAnyOf(bearer, short.words) ||
      isCalledAnyOf(cluster, firstWords(bearer.fullNames))),
});

const isMadeOf = (nickname: string, word: string) => nickname !== word && nickname.startsWith(word.slice(0, 4));

/** `SMITTY` and Al Smith, where `SMITTY` is also called Smith. */
const shortSurname = shortForm({
  wordsOf: lastWords,
  queries: ({ names, mainNames }) =>
    names.size === 1
      ? []
      : lastWords([...names.values()]).filter((word) => mainNames.some(({ name }) => isMadeOf(name.whole, word))),
  fits: (short, { words }) => isMadeOf(short.whole, words.at(-1)!),
  accepts: (_, cluster, bearer) => gendersAllow(cluster, bearer) && isCalledAnyOf(cluster, lastWords(bearer.fullNames)),
});

/** The `ANNA` of a script and the Anna Voss whom its summary calls Anna, though the draft has her as Anna Vogel. */
const retoldLabel: Sieve = {
  keys: ({ names }) => runTogether([...names.values()].filter(({ isStated }) => isStated)),
  queries: ({ mainNames }) => runTogether(mainNames.filter(({ asLabel }) => asLabel > 0)),
  link: (cluster, retold) => (!retold.speaks && shareWork(retold, cluster) ? { strength: 1, isFirm: true } : undefined),
};

const rareGivenNames = ({ fullNames }: NameCluster) => firstWords(fullNames).filter((word) => !givenNames.has(word));

/** Cersei Lannister and Cersei Baratheon: both go by one given name, and it is not one that people share. */
const changedSurname: Sieve = {
  keys: rareGivenNames,
  queries: rareGivenNames,
  link(cluster, candidate) {
    const isUsual = (word: string, each: NameCluster) =>
      each.fullNames.some(({ name: { words } }) => words[0] === word && each.usesOf(word) > each.usesOf(words.at(-1)!));
    const shared = rareGivenNames(cluster).some((word) => isUsual(word, cluster) && isUsual(word, candidate));
    const areParts = cluster.speaks && candidate.speaks && candidate.documents >= regularDocuments;
    return shared && areParts && gendersAllow(cluster, candidate) ? { strength: 1, isFirm: false } : undefined;
  },
};

const sounds = new WeakMap<Name, string>();
const soundOfName = (name: Name) => sounds.get(name) ?? sounds.set(name, soundOf(name.whole)).get(name)!;

/** A slip of the keyboard leaves the first letter, and either the next two or the last three. */
const spellingKeys = (names: AttestedName[], mayBeMistyped: (name: Name) => boolean) =>
  names.flatMap(({ name }) => {
    const { whole } = name;
    if (whole.length < 5) return [];
    return mayBeMistyped(name)
      ? [soundOfName(name), `${whole.slice(0, 3)}-`, `${whole[0]}-${whole.slice(-3)}`]
      : soundOfName(name);
  });

const isRegularSpeaker = ({ speaks, documents }: NameCluster) => speaks && documents >= regularDocuments;

/** Leslie and Lesley, and the `MICHEAL` of a series that has a `MICHAEL`. */
const otherSpelling: Sieve = {
  keys: (cluster) => spellingKeys(cluster.mainNames, ({ words }) => words.length > 1 || isRegularSpeaker(cluster)),
  queries: ({ mainNames }) => spellingKeys(mainNames, () => true),
  link(cluster, candidate) {
    if (!gendersAllow(cluster, candidate)) return undefined;
    const isSlip = isRegularSpeaker(candidate) && candidate.size > 20 * cluster.size;
    const matches = (one: Name, other: Name) => {
      const [word, usual] = [one.whole, other.whole];
      if (word === usual || Math.abs(word.length - usual.length) > 3) return false;
      if (one.suffix !== other.suffix || familyTitle(one) !== familyTitle(other)) return false;
      if (soundOfName(one) === soundOfName(other)) return word.length >= 5 && isWithinReach(cluster, candidate);
      return (isSlip || one.words.length > 1) && isMistyping(word, usual) && !givenNames.has(word);
    };
    if (bothHaveFullNames(cluster, candidate) && !anyPair(cluster.fullNames, candidate.fullNames, matches))
      return undefined;
    return anyPair(cluster.mainNames, candidate.mainNames, matches) ? { strength: 1, isFirm: isSlip } : undefined;
  },
};

/** The surest first. Given names choose before surnames: with `WESLEY` taken, `CRUSHER` is someone else. */
export const sieves = [
  sameFullName,
  sameWords,
  knownAlias,
  givenName,
  surname,
  retoldLabel,
  shortGivenName,
  shortSurname,
  changedSurname,
  otherSpelling,
  sameFullName,
  knownAlias,
];

/** Whether two candidates for a name are themselves likely to be one character. */
export const linkBetweenRivals = (one: NameCluster, other: NameCluster): Link | undefined =>
  sameFullName.link(one, other) ?? sameWords.link(one, other);
