import type { CastMember } from "../../schemas/records.js";
import { childOf, firstConjunct, isPlural } from "../tuples/tree.js";
import { nounsFor, predicateNoun } from "./appositions.js";
import type { Credits } from "./credits.js";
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
  credits: Credits;
}

/** "The Captain", "Ana, Queen of Spain" and "the Alcalde, Luis" use a common noun, in spite of the capital. */
function isCapitalisedNoun({ head, first, last }: Mention): boolean {
  if (first !== last) return false;
  if (!childOf(head, "det")) return head.relation === "appos" && personNouns.has(head.lower);
  return personNouns.has(head.lower) || childOf(head, "appos")?.tag === "PROPN";
}

/** "The Lane house" does not mention a Lane. */
const isModifier = ({ head }: Mention) => head.relation === "compound" || head.relation === "amod";

function formsIn(lines: Line[], knownNames: Name[]): Form[] {
  const nameWords = nameWordsIn(lines);
  for (const name of knownNames) if (!isDescription(name)) for (const word of name.words) nameWords.add(word);
  const forms = new Map<string, Form>();
  for (const line of lines) {
    for (const mention of nameSpans(line, nameWords)) {
      if (isCapitalisedNoun(mention) || isModifier(mention)) continue;
      mention.nouns = nounsFor(mention);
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

function attach({ mentions }: Form, person: Person, credits: Credits): void {
  person.namings += mentions.length;
  for (const mention of mentions) {
    const { head, line, last, nouns } = mention;
    mention.person = person;
    line.mentions[head.index] = mention;
    for (const noun of [...nouns, predicateNoun(head)]) {
      if (noun && !isPlural(noun)) person.suggestGender(personNouns.get(noun.lower), genderEvidence.noun);
    }
    person.suggestGender(credits.get(line.tokens[last]!.end), genderEvidence.actor);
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
        const [own, theirs] = [words[0]!, listed.words[0]!];
        const isMisspeltSurname = words.length === 1 && own !== listed.words.at(-1);
        if (isMisspeltSurname && nearlyEqual(own, listed.words.at(-1)!)) return true;
        return nearlyEqual(own, theirs) || (theirs.length > 4 && words.join("").endsWith(theirs));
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

function personhoodOf({ name, mentions }: Form, bareMentions: Map<string, Mention[]>, credits: Credits): number {
  const own = personhood(name, mentions, credits);
  if (name.words.length === 1 || namesThing(name)) return own;
  // "Vin Tanner" is introduced once, and it is "Vin" that acts like a person.
  const short = bareMentions.get(name.words[0]!) ?? bareMentions.get(name.words.at(-1)!);
  return own + (short ? Math.max(0, Math.min(0.5, personhood(name, short, credits))) : 0);
}

/** In dialogue, names of places and peoples abound and nothing introduces them, so a new person needs more proof. */
const proofNeeded = ({ mentions }: Form) => (mentions.every(({ line }) => line.passage.type === "speech") ? 1 : 0);

/** Finds the names of people in `lines`, decides which are one person, and marks each mention. */
export function findNamedPeople(lines: Line[], { cast, speakers: labels, credits }: Known) {
  const forms = formsIn(lines, [...cast.flatMap(namesOfMember), ...labels.map(parseName)]);
  const bare = forms.filter(({ name }) => name.words.length === 1 && name.titles.length === 0);
  const roster = new Roster(cast, new Set(bare.map(({ name }) => name.words[0]!)));
  const speakers = addSpeakers(roster, labels);
  const bareMentions = new Map(bare.map(({ name, mentions }) => [name.words[0]!, mentions]));

  for (const form of forms) {
    const { name, spelling } = form;
    const score = personhoodOf(form, bareMentions, credits);
    // "Gordon" is the Jim Gordon already found on less proof than someone new would need.
    const mayBeKnown = score > (name.words.length > 1 ? -0.2 : -1);
    const bearer = mayBeKnown ? roster.bearerOf(name) : roster.named(name);
    if (!bearer && score <= proofNeeded(form)) continue;
    const person = roster.add(name, spelling, bearer);
    person.personhood = Math.max(person.personhood, score);
    attach(form, person, credits);
  }
  linkLeftovers(roster);
  return { roster, speakers };
}
