import type { CastMember } from "../../../schemas/records.js";
import { formalNames } from "../../lexicon/diminutives.js";
import { givenNames } from "../../lexicon/given-names.js";
import { gendersClash } from "../../lexicon/word-lists.js";
import {
  familyTitle,
  givenNamesAgree,
  type Name,
  namesClash,
  namesOfMember,
  nearlyEqual,
  parseName,
  shortens,
} from "../names/name.js";
import { genderEvidence, Person } from "./person.js";

/** A word that this many people share picks out none of them, and comparing a name with each is slow. */
const mostNamesakes = 30;

const match = {
  exact: 100,
  sameWords: 50,
  fullName: 30,
  givenName: 20,
  surname: 10,
  middleName: 8,
  misspelt: 6,
  shortForm: 4,
  none: 0,
};

/** A short form shares its first letters with the full one, unless the lexicon knows better. */
const indexKeys = ({ words, whole }: Name) => [
  ...words,
  whole,
  words[0]!.slice(0, 3),
  withoutParticle(words.at(-1)!),
  ...formalNames(words[0]!),
];

/** Von Ferring is also called Ferring. */
const withoutParticle = (surname: string) => surname.replace(/^(v[ao]n(de[nr])?|del?)(?=.{5})/, "");

function resemblance(name: Name, known: Name): number {
  if (name.key === known.key) return match.exact;
  if (namesClash(name, known)) return match.none;
  if (name.whole === known.whole) return match.sameWords;
  const [short, full] = name.words.length <= known.words.length ? [name, known] : [known, name];
  if (short.words.length > 1) return match.fullName;
  if (shortens(short, full)) {
    const position = full.words.lastIndexOf(short.words[0]!);
    if (short.words[0] === full.words[0] && !familyTitle(short)) return match.givenName;
    return position > 0 && position < full.words.length - 1 ? match.middleName : match.surname;
  }
  const [word] = short.words as [string];
  if (word === withoutParticle(full.words.at(-1)!)) return match.surname;
  if (word.length > 6 && !givenNames.has(word) && full.words.some((each) => nearlyEqual(word, each)))
    return match.misspelt;
  const mayBeShortForm = short.titles.length === 0 && short.words[0]!.length > 1 && full.words[0]!.length > 1;
  return mayBeShortForm && !gendersClash(short.gender, full.gender) && givenNamesAgree(short.words[0]!, full.words[0]!)
    ? match.shortForm
    : match.none;
}

/** What the text shows about a name, beyond its words. */
export interface LinkConstraints {
  /** Whether it must be someone else's. */
  excludes(person: Person): boolean;
  /** Whether it behaves as a second name for someone who usually goes by another. */
  favours(person: Person): boolean;
  /** Whether nothing suggests that someone has a parent who might share their surname. */
  isOnlyBearer(person: Person): boolean;
}

/** The named people of one document: its cast, its speakers and whomever its text names. */
export class PersonIndex {
  readonly people: Person[] = [];
  private readonly castNames = new Map<Person, Name[]>();
  private readonly byWord = new Map<string, Person[]>();
  private readonly byKey = new Map<string, Person>();

  /** `bareWords` are the names that the text uses alone and without a title. */
  constructor(
    cast: CastMember[],
    private readonly bareWords: ReadonlySet<string>,
  ) {
    for (const member of cast) {
      const person = new Person();
      person.member = member;
      this.people.push(person);
      this.castNames.set(person, namesOfMember(member));
      const { key } = parseName(member.name);
      if (!this.byKey.has(key)) this.byKey.set(key, person);
    }
    for (const [person, names] of this.castNames) for (const name of names) this.index(name, person);
  }

  /** Who has exactly this name. */
  named(name: Name): Person | undefined {
    return this.byKey.get(name.key);
  }

  namesOf(person: Person): Name[] {
    return [...(this.castNames.get(person) ?? []), ...person.names.map(({ name }) => name)];
  }

  /** The likeliest bearer of a name. Ask for full names before short ones. */
  bearerOf(name: Name, constraints: LinkConstraints): Person | undefined {
    let [best, bestScore] = [this.named(name), 0];
    if (best) return best;
    const namesakes = new Set<Person>();
    for (const key of indexKeys(name)) for (const person of this.bearersOf(key)) namesakes.add(person);
    for (const person of namesakes) {
      const score = this.score(name, person, constraints);
      if (score > bestScore && !constraints.excludes(person)) [best, bestScore] = [person, score];
    }
    return best;
  }

  /** Records a name as `person`'s, or as that of someone new. */
  add(name: Name, spelling: string, person = this.newPerson()): Person {
    const isNew = (gender: keyof Name) => name[gender] && person.names.every((known) => !known.name[gender]);
    // A word that stands alone after a fuller name is as likely its surname.
    // A speaker known by surname may share it with the Jack Crusher whom the dialogue mentions.
    const isGiven =
      (name.words.length > 1 && !person.label) || this.namesOf(person).every(({ words }) => words[0] === name.words[0]);
    if (isNew("titleGender")) person.suggestGender(name.titleGender, genderEvidence.title);
    else if (isNew("gender") && isGiven) person.suggestGender(name.gender, genderEvidence.givenName);
    else if (isGiven && person.names.length === 0 && name.words[0]!.endsWith("a")) {
      person.suggestGender("F", genderEvidence.ending);
    }
    if (person.names.length < mostNamesakes) person.names.push({ name, spelling });
    this.index(name, person);
    return person;
  }

  private bearersOf(key: string): Person[] {
    const bearers = this.byWord.get(key) ?? [];
    return bearers.length < mostNamesakes ? bearers : [];
  }

  private newPerson(): Person {
    const person = new Person();
    this.people.push(person);
    return person;
  }

  private index(name: Name, person: Person): void {
    if (!this.byKey.has(name.key)) this.byKey.set(name.key, person);
    for (const key of indexKeys(name)) {
      const bearers = this.byWord.get(key);
      if (!bearers) this.byWord.set(key, [person]);
      else if (bearers.length < mostNamesakes && !bearers.includes(person)) bearers.push(person);
    }
  }

  private score(name: Name, person: Person, constraints: LinkConstraints): number {
    if (gendersClash(name.titleGender, person.castGender)) return 0;
    const known = this.namesOf(person);
    const score = Math.max(...known.map((each) => resemblance(name, each)));
    const matchesCast = this.castNames.get(person)?.some((each) => resemblance(name, each) >= match.fullName);
    if (score === 0 || (!matchesCast && person.names.some((used) => namesClash(name, used.name)))) return 0;
    if (score < match.fullName && name.words.length > 1 && gendersClash(name.gender, person.castGender)) return 0;
    const goesByGivenName = known.some(({ words }) => words.length > 1 && this.bareWords.has(words[0]!));
    const inText = person.names.length > 0 ? 1 : 0;
    if (score === match.shortForm) {
      // Two people are often given like names, so a short form needs a full name that is not otherwise used, or support in the text.
      const hasFullName = name.words.length > 1 || person.member || known.some(({ words }) => words.length > 1);
      const isNameDropped =
        person.label !== null &&
        name.words.length > 1 &&
        !known.some((each) => name.words[0]!.startsWith(each.words[0]!));
      const isLikely = (hasFullName && !goesByGivenName && !isNameDropped) || constraints.favours(person);
      return isLikely && known.every((each) => !familyTitle(each)) ? score + inText : 0;
    }
    if (score === match.middleName && goesByGivenName) return 0;
    if (score !== match.surname) return score + inText;
    // Whoever is called Tommy is not the Mr. Lane of a story with a family in it. Lois may be Miss Lane.
    const isElder = !/^(miss|ms)$/.test(familyTitle(name) ?? "miss") && known.every((each) => !familyTitle(each));
    if (
      goesByGivenName &&
      isElder &&
      !((person.label || constraints.isOnlyBearer(person)) && constraints.favours(person))
    )
      return 0;
    if (gendersClash(name.titleGender, person.textGender)) return 0;
    const sharesTitle = known.some(({ titles }) => titles.some((title) => name.titles.includes(title)));
    const isWoman = (person.castGender ?? person.textGender) === "F";
    return score + inText + (sharesTitle ? 6 : 0) - (goesByGivenName ? 3 : 0) - (isWoman ? 1.5 : 0);
  }
}
