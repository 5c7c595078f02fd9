import type { CastMember, Tuple } from "../../../schemas/records.js";
import type { Sentence } from "../../parser/sentence.js";
import type { Passage } from "../../scripts/script.js";
import { repairInvertedSubjects } from "../../tuples/quotations.js";
import { type Token, treeOf } from "../../tuples/tree.js";
import { givenNames } from "../../lexicon/given-names.js";
import { type Gender, genderOf, gendersClash } from "../../lexicon/word-lists.js";
import { type Name, withoutTitles } from "../names/name.js";

/** One sentence of a document, and whom its words refer to. */
export interface Line {
  /** Its place among the document's sentences. */
  index: number;
  passage: Passage;
  tokens: Token[];
  /** By token: the mention that it heads. */
  mentions: Array<Mention | undefined>;
}

/** `parsed` holds the sentences of each passage. */
export function linesOf(passages: Passage[], parsed: Sentence[][]): Line[] {
  const lines: Line[] = [];
  passages.forEach((passage, position) => {
    for (const sentence of parsed[position]!) {
      const tokens = treeOf(sentence);
      repairInvertedSubjects(tokens);
      lines.push({ index: lines.length, passage, tokens, mentions: sentence.map(() => undefined) });
    }
  });
  return lines;
}

export interface Mention {
  kind: "name" | "noun" | "pronoun";
  line: Line;
  head: Token;
  /** The indexes of its first and last token. Only a name has more than its head. */
  first: number;
  last: number;
  /** The common nouns in apposition to a name. */
  nouns: readonly Token[];
  person: Person | null;
  isQuoted: boolean;
}

export function mentionOf(line: Line, head: Token, kind: Mention["kind"], person: Person | null): Mention {
  return { kind, line, head, first: head.index, last: head.index, nouns: [], person, isQuoted: false };
}

/** Someone in one document. */
export class Person {
  /** The names that the text uses, the fullest first. */
  readonly names: Array<{ name: Name; spelling: string }> = [];
  member: CastMember | null = null;
  /** The speaker's label, in a script. */
  label: string | null = null;
  /** What to call someone who has no name: "the sheriff", "Mara's father". */
  description: string | null = null;
  /** The log odds, from the text alone, that this is a woman. */
  genderOdds = 0;
  /** How many times the whole text names them. */
  namings = 0;
  /** How many times the text has mentioned them so far. */
  mentions = 0;
  /** How sure it is that the name is a person's, on the scale of `personhood`. */
  personhood = 0;
  /** Whether the text gives their actor. */
  isCredited = false;
  /** Whether they were called a parent, a spouse or the like, and so are not "the boy". */
  isAdult = false;
  latest: Mention | null = null;
  /** The latest mention outside quotation marks. */
  latestNarrated: Mention | null = null;
  latestAsSubject: Mention | null = null;
  /** Who someone unnamed turned out to be. */
  identity: Person | null = null;
  readonly tuples: Tuple[] = [];

  get isNamed(): boolean {
    return this.names.length > 0 || this.member !== null;
  }

  get hasUnisexName(): boolean {
    return this.names.some(({ name }) => givenNames.get(name.words[0]!) === null);
  }

  get castGender(): Gender | null {
    return genderOf(this.member?.gender ?? null);
  }

  get textGender(): Gender | null {
    return this.genderOdds >= 1 ? "F" : this.genderOdds <= -1 ? "M" : null;
  }

  /** Makes someone unnamed one with a named person, unless their genders differ. */
  turnOutToBe(person: Person): void {
    if (this.isNamed || this.identity || !person.isNamed || gendersClash(this.textGender, person.textGender)) return;
    this.identity = person;
    person.mentions += this.mentions;
    person.genderOdds += this.genderOdds;
  }

  suggestGender(gender: Gender | null | undefined, strength: number): void {
    if (gender) this.genderOdds += gender === "F" ? strength : -strength;
  }
}

/** The cast's name, the speaker's label, the fullest name in the text, or else a description. */
export function nameOf({ member, label, names: [fullest], description }: Person): string {
  if (member || label || !fullest) return member?.name ?? label ?? description!;
  return withoutTitles(fullest.name, fullest.spelling);
}

/** How much each kind of evidence adds to the log odds of a gender. */
export const genderEvidence = { title: 8, noun: 5, givenName: 3, actor: 3, boundPronoun: 1, ending: 0.5, pronoun: 0.5 };
