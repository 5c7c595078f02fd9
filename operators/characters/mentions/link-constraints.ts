import { firstConjunct, isSubject, type Token } from "../../tuples/tree.js";
import { formalNames } from "../../lexicon/diminutives.js";
import { byGender, type Gender } from "../../lexicon/word-lists.js";
import { groupBy } from "../../lists.js";
import { familyTitle, isLong, type Name, namesOfMember } from "../names/name.js";
import type { Credits } from "./credits.js";
import type { SurfaceForm } from "./surface-forms.js";
import type { Line, Mention, Person } from "./person.js";
import type { LinkConstraints } from "./person-index.js";

const parentNouns = byGender({ F: "mother mom mum", M: "father dad", either: "parent" });

/** The clause in which a name is the subject or an object, or else the list that it is in. */
function frameOf(head: Token): Token {
  const phrase = firstConjunct(head);
  return isSubject(phrase) || phrase.relation === "obj" || phrase.relation === "iobj" ? phrase.parent! : phrase;
}

/** The people already found in the sentences of `mentions`, where `counts` holds for the two mentions. */
function peopleNear(mentions: Mention[], counts: (own: Mention, other: Mention) => boolean): Set<Person | null> {
  const people = new Set<Person | null>();
  for (const own of mentions) {
    for (const other of own.line.mentions) if (other && counts(own, other)) people.add(other.person);
  }
  return people;
}

const isPetName = ({ words: [given] }: Name) =>
  /(y|ie)$/.test(given!) && formalNames(given!).some((formal) => formal !== given);

/** "Tommy" and "Susie" are more often children than not. */
const mayBeChild = ({ names, member }: Person) =>
  (member?.age ?? Infinity) < 20 ||
  [...names.map(({ name }) => name), ...(member ? namesOfMember(member) : [])].some(isPetName);

/** What a story shows of its families. */
export class Families {
  private readonly bySurname: Map<string, SurfaceForm[]>;
  private parents: Set<Gender | null> | undefined;

  constructor(
    forms: SurfaceForm[],
    private readonly lines: Line[],
  ) {
    this.bySurname = groupBy(
      forms.filter(({ name }) => isLong(name)),
      ({ name }) => name.words.at(-1)!,
    );
  }

  /** Whether a titled surname may be a relative's: others share it, or the story has a parent who is otherwise unnamed. */
  mayInclude({ words: [surname], titleGender }: Name): boolean {
    const bearers = this.bySurname.get(surname!) ?? [];
    const givenNames = new Set(bearers.flatMap(({ name: { words } }) => (words.length > 1 ? words[0]! : [])));
    const titles = new Set(bearers.flatMap(({ name }) => familyTitle(name) ?? []));
    this.parents ??= new Set(
      this.lines.flatMap(({ tokens }) =>
        tokens.filter(({ lemma }) => parentNouns.has(lemma)).map(({ lemma }) => parentNouns.get(lemma)!),
      ),
    );
    return givenNames.size > 1 || titles.size > 1 || this.parents.has(null) || this.parents.has(titleGender);
  }
}

/**
 * In "Jim phones Gordon" the two names are two people. "Vic" is likely to be Victor when the story never introduces
 * a Vic, and never has both in one sentence.
 */
export function constraintsInProse(
  { name, mentions }: SurfaceForm,
  credits: Credits,
  families: Families,
): LinkConstraints {
  const isIntroduction = ({ nouns, line, last }: Mention) => nouns.length > 0 || credits.has(line.tokens[last]!.end);
  let opposite: Set<Person | null> | undefined;
  let beside: Set<Person | null> | undefined;
  return {
    excludes: (person) =>
      (opposite ??= peopleNear(mentions, (own, other) => frameOf(own.head) === frameOf(other.head))).has(person),
    isOnlyBearer: (person) => !mayBeChild(person) && !families.mayInclude(name),
    favours: (person) => !mentions.some(isIntroduction) && !(beside ??= peopleNear(mentions, () => true)).has(person),
  };
}
