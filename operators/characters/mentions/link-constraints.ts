import { firstConjunct, isSubject, type Token } from "../../tuples/tree.js";
import type { Credits } from "./credits.js";
import type { SurfaceForm } from "./surface-forms.js";
import type { Mention, Person } from "./person.js";
import type { LinkConstraints } from "./person-index.js";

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

/**
 * In "Jim phones Gordon" the two names are two people. "Vic" is likely to be Victor when the story never introduces
 * a Vic, and never has both in one sentence.
 */
export function constraintsInProse({ mentions }: SurfaceForm, credits: Credits): LinkConstraints {
  const isIntroduction = ({ nouns, line, last }: Mention) => nouns.length > 0 || credits.has(line.tokens[last]!.end);
  let opposite: Set<Person | null> | undefined;
  let beside: Set<Person | null> | undefined;
  return {
    excludes: (person) =>
      (opposite ??= peopleNear(mentions, (own, other) => frameOf(own.head) === frameOf(other.head))).has(person),
    favours: (person) => !mentions.some(isIntroduction) && !(beside ??= peopleNear(mentions, () => true)).has(person),
  };
}
