import { childOf, isPlural, isSubject, reattach, type Token } from "../../tuples/tree.js";
import { describesPerson, personNouns } from "../../lexicon/person-nouns.js";
import { wordSet } from "../../lexicon/word-lists.js";
import type { Mention } from "./person.js";

/** In "tells her father Bo is dead", the father is not Bo. */
const tellingVerbs = wordSet("tell inform assure warn promise convince remind show ask");

/** All words of a name hang from one of them, and so does whatever modifies the name. */
function joinWords({ head, first, last, line }: Mention): void {
  const isOutside = ({ index }: Token) => index < first || index > last;
  for (const word of line.tokens.slice(first, last + 1)) {
    if (word === head) continue;
    for (const child of word.children.filter(isOutside)) reattach(child, head, child.relation);
    if (word.parent && isOutside(word.parent)) reattach(word, head, "flat");
  }
}

/** "Her friend Ana" is one phrase, and says nothing of the name before it in a list. */
function joinNounBefore({ head, first, line }: Mention): void {
  const noun = line.tokens[first - 1];
  if (!noun?.parent || noun === head || noun.parent === head || !personNouns.has(noun.lower)) return;
  if (head.parent !== noun && head.relation !== "nmod:poss") {
    if (/^(compound|amod|nmod:desc)$/.test(noun.relation)) reattach(noun, head, "nmod:desc");
    else if (!isSubject(head)) reattach(head, noun, "appos");
    else if (isSubject(noun) || (noun.relation === "obj" && !tellingVerbs.has(noun.parent.lemma))) {
      reattach(noun, head, "nmod:desc");
    }
  }
  if (noun.relation === "appos" && noun.parent.tag === "PROPN") noun.relation = "conj";
}

const standsAlone = (noun: Token) => noun.tag === "PROPN" || childOf(noun, "det") || childOf(noun, "nmod:poss");

/** Whether a list goes on after a noun, as in "Ana, her father and Bo". */
const listContinues = (noun: Token) =>
  [...noun.parent!.children, ...noun.children].some(
    (next) => next.index > noun.index && next.relation === "conj" && childOf(next, "cc") && standsAlone(next),
  );

/** In "Ana, a pilot," the pilot is Ana, not one more of a list and not someone named earlier. */
function joinNounAfter({ head, last, line: { tokens } }: Mention): void {
  const opener = tokens[last + 1]?.text === "," ? tokens[last + 2] : undefined;
  const noun = opener?.relation === "det" || opener?.relation === "nmod:poss" ? opener.parent! : undefined;
  if (noun?.fineTag !== "NN" || !describesPerson(noun)) return;
  if (
    noun.children.some(({ relation, tag }) => /^(cop|cc)$/.test(relation) || (relation === "appos" && tag === "PROPN"))
  ) {
    return;
  }
  const isFalseConjunct = noun.relation === "conj" && (/^an?$/.test(opener!.lower) || !listContinues(noun));
  const skipsName = noun.relation === "appos" && (head.relation === "conj" || head.relation === "appos");
  if (isFalseConjunct || skipsName) reattach(noun, head, "appos");
}

const startsObject = ({ tag, lower }: Token) => tag === "PROPN" || /^(the|an?|his|her|him|their|them)$/.test(lower);

/** The tagger can take the verb of "Ana phones her father" for a noun, and Ana for its modifier. */
function restoreVerb({ head, last, line: { tokens } }: Mention): void {
  const [verb, next] = [tokens[last + 1], tokens[last + 2]];
  if (head.relation !== "compound" || verb !== head.parent || verb.tag !== "NOUN" || childOf(verb, "det")) return;
  if (childOf(verb, "case") || childOf(verb, "nmod:poss") || personNouns.has(verb.lemma)) return;
  if (!next || !(childOf(verb, "obj") || (isPlural(verb) && startsObject(next)))) return;
  [verb.tag, verb.fineTag, head.relation] = ["VERB", isPlural(verb) ? "VBZ" : "VBP", "nsubj"];
  for (const child of verb.children) if (/^(appos|flat)$/.test(child.relation)) child.relation = "obj";
}

/** Corrects the tree around a name, where the order of the words is surer than the parser. */
export function repairPhrase(name: Mention): void {
  joinWords(name);
  joinNounBefore(name);
  joinNounAfter(name);
  restoreVerb(name);
}
