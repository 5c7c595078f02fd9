import { personNouns } from "../../lexicon/person-nouns.js";
import { gendersClash, wordSet, wordsOf } from "../../lexicon/word-lists.js";
import type { Person } from "../mentions/person.js";

/** Someone has one mother at a time, but "her friend" may be any of several. */
const soleRelations = wordSet(`mother father wife husband fiance fiancee boyfriend girlfriend stepmother stepfather boss
  grandmother grandfather son daughter sister brother uncle aunt niece nephew`);

/** Each side of a tie has a word for a woman and one for a man. */
const ties = wordsOf(`mother/father=daughter/son wife/husband=wife/husband sister/brother=sister/brother
  girlfriend/boyfriend=girlfriend/boyfriend fiancee/fiance=fiancee/fiance aunt/uncle=niece/nephew
  grandmother/grandfather=granddaughter/grandson stepmother/stepfather=stepdaughter/stepson`).map((tie) =>
  tie.split("=").map((side) => side.split("/")),
);
const converses = new Map(
  ties.flatMap((sides) => sides.flatMap((side, index) => side.map((noun) => [noun, sides[1 - index]!] as const))),
);

/** Who is whose mother, husband or friend, as far as the text has said. */
export class Relatives {
  private readonly stated = new Map<Person, Map<string, Person>>();
  /** What follows from the stated: if Ana is Bo's mother, then Bo is her son or daughter. */
  private readonly implied = new Map<Person, Map<string, Person>>();

  add(owner: Person, relation: string, relative: Person): void {
    put(this.stated, owner, relation, relative);
    for (const converse of converses.get(relation) ?? []) put(this.implied, relative, converse, owner);
  }

  marry(one: Person, other: Person): void {
    for (const spouse of converses.get("wife")!) {
      put(this.implied, one, spouse, other);
      put(this.implied, other, spouse, one);
    }
  }

  /** `null` when someone was called that, but need not be meant again. */
  of(owner: Person, relation: string): Person | null | undefined {
    const known = this.stated.get(owner)?.get(relation);
    if (known) return !known.isNamed || soleRelations.has(relation) ? known : null;
    const implied = this.implied.get(owner)?.get(relation);
    const gender = implied?.castGender ?? implied?.textGender ?? null;
    return gendersClash(gender, personNouns.get(relation) ?? null) ? undefined : implied;
  }
}

function put(table: Map<Person, Map<string, Person>>, owner: Person, relation: string, relative: Person): void {
  if (owner !== relative && !table.get(owner)?.set(relation, relative))
    table.set(owner, new Map([[relation, relative]]));
}
