import { childOf, isPlural, type Token } from "../../tuples/tree.js";
import { personNouns, relationNouns } from "../../lexicon/person-nouns.js";
import { wordSet } from "../../lexicon/word-lists.js";
import type { Mention } from "./person.js";

export const namingVerbs = wordSet("name call nickname dub");

const isCommonNoun = (token: Token) => token.tag === "NOUN" || personNouns.has(token.lower);

/** The noun that the tree attaches a name to: "a pilot, Ana", "two pilots, Bo and Ana", "a girl named Ana". */
function nounAbove(name: Token): Token | null {
  const { parent, relation } = name;
  if (!parent) return null;
  if (relation === "appos" || relation === "flat") return parent;
  if (relation === "conj") return parent.relation === "appos" && isPlural(parent.parent!) ? parent.parent : null;
  const isKnownAs = parent.lower === "known" && childOf(name, "case")?.lower === "as";
  const isNamed = isKnownAs || (namingVerbs.has(parent.lemma) && /^(xcomp|obj)$/.test(relation));
  return isNamed && parent.relation === "acl" && !childOf(parent, "mark") ? parent.parent : null;
}

/** "Widow Elsa" and "his wife, Ana," are plain from the order of the words, whatever the tree says. */
function nounBefore({ head, first, last, line: { tokens } }: Mention): Token | undefined {
  const [twoBefore, before] = [tokens[first - 2], tokens[first - 1]];
  if (before && personNouns.has(before.lower)) return head.parent?.relation === "ccomp" ? undefined : before;
  if (!twoBefore) return undefined;
  const isSetOff = before!.text === "," && /^[,.;]$/.test(tokens[last + 1]?.text ?? "");
  const isIntroduced = isSetOff ? relationNouns.has(twoBefore.lower) : before!.lower === "named";
  return isIntroduced && isCommonNoun(twoBefore) ? twoBefore : undefined;
}

/** The nouns that say what a name's bearer is, in apposition on either side or before the name. */
export function nounsFor(name: Mention): Token[] {
  const nouns = name.head.children.filter(
    (child) =>
      (child.relation === "appos" && isCommonNoun(child) && !childOf(child, "appos")) ||
      ((child.relation === "compound" || child.relation === "nmod:desc") && child.tag === "NOUN"),
  );
  const before = nounBefore(name) ?? nounAbove(name.head);
  if (before && isCommonNoun(before) && !nouns.includes(before)) nouns.push(before);
  return nouns.filter(({ index }) => index < name.first || index > name.last);
}

/** The noun in "Ana is a pilot". */
export function predicateNoun(name: Token): Token | undefined {
  const { parent } = name;
  const isPredicate = name.relation === "nsubj" && parent?.tag === "NOUN" && childOf(parent, "cop");
  return isPredicate && !parent.children.some((child) => child.relation === "case" || child.lemma === "not")
    ? parent
    : undefined;
}
