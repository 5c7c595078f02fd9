import { isDenied } from "../../tuples/negation.js";
import { subjectOf } from "../../tuples/subjects.js";
import { childOf, isSubject, prepositionOf, type Token } from "../../tuples/tree.js";
import { relationNouns } from "../../lexicon/person-nouns.js";
import { wordSet } from "../../lexicon/word-lists.js";
import type { Line, Person } from "../mentions/person.js";

const revealing = wordSet("reveal turn prove identify introduce");

/** The word for whoever a name turns out to belong to: "he is revealed to be Bo", "her name is Ana", "her father is Bo". */
export function revealedAs(name: Token): Token | undefined {
  const { parent } = name;
  const subject = name.children.find(isSubject);
  if (subject?.lower === "name") return childOf(subject, "nmod:poss");
  if (subject && relationNouns.has(subject.lower) && childOf(name, "cop") && !prepositionOf(name) && !isDenied(name))
    return subject;
  if (!parent || !revealing.has(parent.lemma) || childOf(name, "conj")) return undefined;
  const preposition = prepositionOf(name);
  const isEquated = preposition ? preposition === "as" : childOf(name, "cop") && !subject;
  return isEquated && !isDenied(parent) ? (childOf(parent, "obj") ?? subjectOf(parent)) : undefined;
}

/** The couples of "Ana marries Bo" and "Ana is married to Bo", but not of "Ana hopes to marry Bo". */
export function* marriagesIn({ mentions }: Line): Iterable<[Person, Person]> {
  for (const mention of mentions) {
    const verb = mention?.head.parent;
    if (verb?.lemma !== "marry" || verb.fineTag === "VB" || !mention!.person) continue;
    const isSpouse = mention!.head.relation === "obj" || prepositionOf(mention!.head) === "to";
    const subject = isSpouse && !isDenied(verb) ? subjectOf(verb) : undefined;
    const other = subject && mentions[subject.index]?.person;
    if (other) yield [mention!.person, other];
  }
}
