import { childOf, firstConjunct } from "../../tuples/tree.js";
import { predicateNoun } from "./appositions.js";
import { contextsOf } from "./contexts.js";
import { type Credits, isActor } from "./credits.js";
import { givenNames } from "../../lexicon/given-names.js";
import { personNouns, relationNouns } from "../../lexicon/person-nouns.js";
import { places } from "../../lexicon/places.js";
import { calendarWords, organisations, thingNouns, thingPrefixes, thingSurnames } from "../../lexicon/things.js";
import { nameContexts } from "../../lexicon/name-contexts.js";
import type { Name } from "../names/name.js";
import type { Mention } from "./person.js";

/** Whether a name's own words mark it as a thing's: Wayne Manor, USS Drake, Monday. */
export function namesThing({ titles, words }: Name): boolean {
  if (titles.length > 0) return false;
  const [first, last] = [words[0]!, words.at(-1)!];
  if (words.length === 1) return calendarWords.has(first) || organisations.has(first) || thingNouns.has(first);
  return thingPrefixes.has(first) || (thingNouns.has(last) && !(thingSurnames.has(last) && givenNames.has(first)));
}

function wordEvidence(name: Name): number {
  if (name.titles.length > 0) return 0.8;
  const isGivenName = givenNames.has(name.words[0]!);
  const whole = name.whole;
  const isPlace = places.has(whole) || (!isGivenName && /(an|i|im|u)s$/.test(whole) && places.has(whole.slice(0, -1)));
  // Georgia and Florence can be either.
  if (isGivenName && isPlace && name.words.length === 1) return -0.3;
  return (isGivenName ? 0.4 : 0) - (isPlace || namesThing(name) ? 1.4 : 0);
}

/** What one mention's surroundings say: above zero for a person, below for a thing. */
function contextEvidence({ head, nouns }: Mention): number {
  let evidence = 0;
  for (const noun of [...nouns, predicateNoun(head)]) {
    if (noun) evidence += personNouns.has(noun.lemma) ? 1.3 : thingNouns.has(noun.lemma) ? -1.5 : 0;
  }
  const phrase = firstConjunct(head);
  if (isActor(phrase)) evidence -= 2;
  if (phrase.relation === "nmod:poss" && relationNouns.has(phrase.parent!.lemma)) return evidence + 0.7;
  const [general = "", specific = ""] = contextsOf(head) ?? [];
  const logRatio = nameContexts.get(specific) ?? nameContexts.get(general) ?? 0;
  // Ships and firms fill people's places more often than people fill those of things.
  return evidence + logRatio * (logRatio < 0 ? 0.2 : 0.1);
}

/**
 * Above zero when a name is probably a person's. It weighs the tagger's view of each mention, the name's own words,
 * and what the document says of its bearer.
 */
export function personhood(name: Name, mentions: Mention[], credits: Credits): number {
  let [tagged, context, determined, plural, family] = [0, 0, 0, 0, 0];
  for (const mention of mentions) {
    const lastToken = mention.line.tokens[mention.last]!;
    tagged += Math.max(mention.head.person, lastToken.person);
    context += contextEvidence(mention) + (credits.has(lastToken.end) ? 1 : 0);
    const article = childOf(mention.head, "det")?.lower;
    // "A furious Ana" is someone known from elsewhere in the text, and "a young Texan" is not.
    const isDescribed = childOf(mention.head, "amod") && (mentions.length > 1 || name.gender || article === "the");
    if (article && !isDescribed) determined += article === "the" ? 1 : 2;
    const isFamily = article === "the" && /[^isu]s$/.test(lastToken.lower) && !isDescribed;
    if (isFamily) family++;
    if (isFamily || lastToken.fineTag === "NNPS" || /^[A-Z.]{2,5}$/.test(lastToken.text)) plural++;
  }
  // "The Lanes, a husband and wife" are not one person, whatever is said of them.
  if (family === mentions.length && name.titles.length === 0) return -1;
  const perMention = (tagged - 0.5 * determined - 0.5 * plural) / mentions.length;
  return perMention - 0.3 + wordEvidence(name) + context / Math.sqrt(mentions.length);
}
