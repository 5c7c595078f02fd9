import { childOf, isPlural, type Token } from "../tuples/tree.js";
import { personNouns } from "./lexicon/person-nouns.js";
import { wordSet } from "./lexicon/word-lists.js";

const naming = wordSet("name call nickname dub");

const isCommonNoun = (token: Token) => token.tag === "NOUN" || personNouns.has(token.lower);

/** The noun that a name is attached to: "his wife, Ana", "a girl named Ana". */
export function nounAbove(name: Token): Token | undefined {
  const { parent, relation } = name;
  if (!parent) return undefined;
  if (relation === "appos" || relation === "flat") return isCommonNoun(parent) ? parent : undefined;
  if (relation === "conj") return parent.relation === "appos" && isPlural(parent.parent!) ? parent.parent! : undefined;
  const isNamed = naming.has(parent.lemma) && parent.relation === "acl" && /^(xcomp|obj)$/.test(relation);
  return isNamed && parent.fineTag === "VBN" && isCommonNoun(parent.parent!) ? parent.parent! : undefined;
}

/** The nouns that say what a name's bearer is, in apposition on either side or before the name. */
export function nounsFor(name: Token): Token[] {
  const nouns = name.children.filter(
    (child) =>
      (child.relation === "appos" && isCommonNoun(child) && !childOf(child, "appos")) ||
      ((child.relation === "compound" || child.relation === "nmod:desc") && child.tag === "NOUN"),
  );
  const above = nounAbove(name);
  if (above) nouns.push(above);
  return nouns;
}

/** The noun in "Ana is a pilot". */
export function predicateNoun(name: Token): Token | undefined {
  const { parent } = name;
  const isPredicate = name.relation === "nsubj" && parent?.tag === "NOUN" && childOf(parent, "cop");
  return isPredicate && !parent.children.some((child) => child.relation === "case" || child.lemma === "not")
    ? parent
    : undefined;
}
