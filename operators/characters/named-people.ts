import type { CastMember } from "../../schemas/records.js";
import { childOf, firstConjunct, isPlural } from "../tuples/tree.js";
import { nounsFor, predicateNoun } from "./appositions.js";
import { isDescription } from "./labels.js";
import { personNouns } from "./lexicon/person-nouns.js";
import { gendersClash } from "./lexicon/word-lists.js";
import { nameSpans, nameWordsIn, spellingOf } from "./name-spans.js";
import { type Name, namesOfMember, parseName } from "./name.js";
import { genderEvidence, type Line, type Mention, type Person } from "./person.js";
import { namesThing, personhood } from "./personhood.js";
import { boundPronounGender } from "./pronouns.js";
import { Roster } from "./roster.js";

/** One spelling and everywhere it is used. */
interface Form {
  name: Name;
  spelling: string;
  mentions: Mention[];
}

export interface Known {
  cast: CastMember[];
  /** The speakers' labels, in a script. */
  speakers: string[];
  /** Where the words that an actor is credited for end. */
  credited: ReadonlySet<number>;
}

/** "The Captain" and "Ana, Queen of Spain" use a common noun, in spite of the capital. */
const isCapitalisedNoun = ({ head, first, last }: Mention) =>
  first === last && personNouns.has(head.lower) && (head.relation === "appos" || childOf(head, "det") !== undefined);

/** "The Lane house" does not mention a Lane. */
const isModifier = ({ head }: Mention) => head.relation === "compound" || head.relation === "amod";

function formsIn(lines: Line[], knownNames: Name[]): Form[] {
  const nameWords = nameWordsIn(lines);
  for (const name of knownNames) if (!isDescription(name)) for (const word of name.words) nameWords.add(word);
  const forms = new Map<string, Form>();
  for (const line of lines) {
    for (const mention of nameSpans(line, nameWords)) {
      if (isCapitalisedNoun(mention) || isModifier(mention)) continue;
      const spelling = spellingOf(mention);
      if (forms.get(spelling)?.mentions.push(mention)) continue;
      forms.set(spelling, { name: parseName(spelling), spelling, mentions: [mention] });
    }
  }
  return [...forms.values()].sort(fullestFirst);
}

const fullestFirst = ({ name: one }: { name: Name }, { name: other }: { name: Name }) =>
  other.words.length - one.words.length || other.titles.length - one.titles.length;

function addSpeakers(roster: Roster, labels: string[]): Map<string, Person> {
  const speakers = new Map<string, Person>();
  for (const { label, name } of labels.map((label) => ({ label, name: parseName(label) })).sort(fullestFirst)) {
    // Two labels are two people, unless the cast gives both to one.
    const bearer = isDescription(name) ? roster.named(name) : roster.bearerOf(name, (person) => !person.label);
    const person = roster.add(name, label, bearer);
    person.label ??= label;
    speakers.set(label, person);
  }
  return speakers;
}

function attach({ mentions }: Form, person: Person): void {
  for (const mention of mentions) {
    const { head, line } = mention;
    mention.person = person;
    line.mentions[head.index] = mention;
    for (const noun of [...nounsFor(head), predicateNoun(head)]) {
      if (noun && !isPlural(noun)) person.suggestGender(personNouns.get(noun.lower), genderEvidence.noun);
    }
    if (firstConjunct(head) === head) person.suggestGender(boundPronounGender(head), genderEvidence.boundPronoun);
  }
}

/** Whether two spellings differ by one letter, as a cast list and a summary often do. */
function nearlyEqual(one: string, other: string): boolean {
  if (Math.min(one.length, other.length) < 5 || Math.abs(one.length - other.length) > 1) return one === other;
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const rest = Math.max(one.length, other.length) - same - 1;
  return same > 0 && (rest <= 0 || one.slice(-rest) === other.slice(-rest));
}

const mostLeftovers = 100;

/** Gives a cast member whom the text never names to the one person whose first name is theirs, or nearly. */
function linkLeftovers(roster: Roster): void {
  const unlisted = roster.people.filter(({ member }) => !member).slice(0, mostLeftovers);
  for (const absent of roster.people.filter(({ names }) => names.length === 0).slice(0, mostLeftovers)) {
    const resembles = ({ words }: Name) =>
      roster.namesOf(absent).some((listed) => {
        const isSurname = words.length === 1 && words[0] !== listed.words.at(-1);
        return nearlyEqual(words[0]!, listed.words[0]!) || (isSurname && nearlyEqual(words[0]!, listed.words.at(-1)!));
      });
    const [only, second] = unlisted.filter(
      (person) =>
        !person.member &&
        !gendersClash(person.textGender, absent.castGender) &&
        person.names.some(({ name }) => resembles(name)),
    );
    if (only && !second) [only.member, absent.member] = [absent.member, null];
  }
}

/** In dialogue, names of places and peoples abound and nothing introduces them, so a new person needs more proof. */
const proofNeeded = ({ mentions }: Form) => (mentions.every(({ line }) => line.passage.type === "speech") ? 1 : 0);

/** Finds the names of people in `lines`, decides which are one person, and marks each mention. */
export function findNamedPeople(lines: Line[], { cast, speakers: labels, credited }: Known) {
  const forms = formsIn(lines, [...cast.flatMap(namesOfMember), ...labels.map(parseName)]);
  const bare = forms.filter(({ name }) => name.words.length === 1 && name.titles.length === 0);
  const roster = new Roster(cast, new Set(bare.map(({ name }) => name.words[0]!)));
  const speakers = addSpeakers(roster, labels);
  const bareMentions = new Map(bare.map(({ name, mentions }) => [name.words[0]!, mentions]));

  for (const form of forms) {
    const { name, spelling, mentions } = form;
    let bearer = roster.named(name);
    if (!bearer) {
      const isCredited = mentions.some(({ line, last }) => credited.has(line.tokens[last]!.end));
      if (namesThing(name) && name.words.length > 1 && !isCredited) continue;
      let score = personhood(name, mentions, credited) - (namesThing(name) ? 1 : 0);
      // "Vin Tanner" is introduced once, and it is "Vin" that acts like a person.
      const short = name.words.length > 1 && (bareMentions.get(name.words[0]!) ?? bareMentions.get(name.words.at(-1)!));
      if (short) score += Math.max(0, Math.min(0.5, personhood(name, short, credited)));
      bearer = score > (name.words.length > 1 ? -0.2 : -1) ? roster.bearerOf(name) : undefined;
      if (!bearer && score <= proofNeeded(form)) continue;
    }
    attach(form, roster.add(name, spelling, bearer));
  }
  linkLeftovers(roster);
  return { roster, speakers };
}
