import { givenNames } from "../lexicon/given-names.js";
import { describesPerson } from "../lexicon/person-nouns.js";
import { titles } from "../lexicon/titles.js";
import { wordSet } from "../lexicon/word-lists.js";
import { childOf, firstConjunct, isPlural, prepositionOf, type Token } from "../tuples/tree.js";
import { predicateNoun } from "./mentions/appositions.js";
import { isCapitalised } from "./mentions/name-spans.js";
import type { Mention, Person } from "./mentions/person.js";

/** What is done to a work by those who make it. */
const making = wordSet(
  "direct produce narrate write compose pen portray play voice sing perform choreograph score adapt",
);
const works = wordSet(`film movie novel book play song album poem opera musical ballet series show cartoon comic remake
  sequel prequel parody spoof adaptation version cameo soundtrack music painting portrait statue poster masterpiece
  rendition impression impersonation homage tribute fan`);
const wordsForWords = wordSet("pronounce spell title entitle translate mean word phrase surname");

/** The words above a name, up to and with the first verb. */
function governorsOf(head: Token): Token[] {
  const governors: Token[] = [];
  for (let above = firstConjunct(head).parent; above && governors.length < 3; above = above.parent) {
    governors.push(above);
    if (above.tag === "VERB") break;
  }
  return governors;
}

/** "Ready starts with…", "Firaaq is a drama". */
const isTitleOfWork = ({ line, first }: Mention, predicate: Token) =>
  line.index === 0 &&
  first === 0 &&
  (predicate.tag === "NOUN"
    ? works.has(predicate.lemma) || /^(story|tale|drama|comedy|thriller)$/.test(predicate.lemma)
    : /^(start|begin|open|follow|revolve|center|centre|depict|chronicle)$/.test(predicate.lemma) &&
      !givenNames.has(line.tokens[0]!.lower));

/** "Directed by Jane Doe", "a remake of Othello", "the song Jolene", "pronounced Lu-Ney". */
function isOutsideStory(mention: Mention): boolean {
  const { head } = mention;
  const phrase = firstConjunct(head);
  const [governor, next] = governorsOf(head);
  if (!governor) return false;
  if (governorsOf(head).some(({ lower }) => lower === "starring") || childOf(phrase, "case")?.lower === "such")
    return true;
  if (phrase.relation === "nsubj") return isTitleOfWork(mention, governor);
  if (prepositionOf(phrase) === "by") {
    const isOfWork = [governor, governor.parent, ...governor.children].some((word) => word && works.has(word.lemma));
    return isOfWork || (making.has(governor.lemma) && !isIntroduced(mention));
  }
  if (/^(nsubj|i?obj|obl)/.test(phrase.relation)) return wordsForWords.has(governor.lemma);
  return [governor, next].some(
    (noun) => noun && noun.tag !== "VERB" && (works.has(noun.lemma) || wordsForWords.has(noun.lemma)),
  );
}

/** In brackets or quotation marks, or one of a longer run of capitals, as in "My Little Chickadee". */
function isSetApart({ line: { tokens }, first, last }: Mention): boolean {
  const [before, after] = [tokens[first - 1], tokens[last + 1]];
  const isInRun = (token: Token | undefined) =>
    token && token.index > 0 && token.lower !== "i" && isCapitalised(token) && !/^(PROPN|NOUN|ADJ)$/.test(token.tag);
  const opening = tokens.slice(0, first).findLast(({ text }) => text === "(" || text === ")");
  const isQuoted = before && /^["“]$/.test(before.text) && before.end === tokens[first]!.start;
  return Boolean(opening?.text === "(" || isQuoted || isInRun(before) || isInRun(after));
}

/** "Nazis" and "the Wolverines". */
function isGroup({ line: { tokens }, first, last, head }: Mention): boolean {
  const { lower } = tokens[last]!;
  if (givenNames.has(tokens[first]!.lower) || !/(s|men)$/.test(lower)) return false;
  const verb = head.relation === "nsubj" && !childOf(head, "conj") ? head.parent : null;
  return isPlural(tokens[last]!) || verb?.fineTag === "VBP" || childOf(head, "nummod") !== undefined;
}

const isIntroduced = ({ head, nouns }: Mention) =>
  [...nouns, predicateNoun(head)].some((noun) => noun && describesPerson(noun));

/** How much personhood a name needs when it is neither introduced nor used again. */
const leastPersonhoodAlone = 0.45;

/**
 * Whether a summary only drops a name: that of a director, a song or a brand, or a word that the tagger took for one.
 * Such a name comes once or twice, and nothing introduces it. `namings` are the mentions by name.
 */
export function isIncidental(person: Person, namings: Mention[]): boolean {
  if (person.isCredited || namings.length === 0) return false;
  if (2 * namings.filter(isGroup).length > namings.length) return true;
  if (namings.length > 2) return false;
  const isBareTitle =
    person.names.every(({ name }) => name.titles.length > 0 && titles.has(name.words.at(-1)!)) && person.mentions === 1;
  if (isBareTitle || namings.every(isOutsideStory)) return true;
  if (person.names.some(({ name }) => name.titles.length > 0) || namings.some(isIntroduced)) return false;
  return namings.every(isSetApart) || (namings.length === 1 && person.personhood < leastPersonhoodAlone);
}

/** Whether a summary says no more of someone than their name, once, as in "the day of Judy Garland's death". */
export const isBareAllusion = (person: Person, namings: Mention[]): boolean =>
  namings.length === 1 && !person.isCredited && !namings.some(isIntroduced) && person.mentions === 1;
