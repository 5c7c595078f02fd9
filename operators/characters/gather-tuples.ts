import type { Extraction, Role } from "../../schemas/records.js";
import { questionTest } from "../tuples/quotations.js";
import { describeWithConjuncts, modifierRoles, predicateRoles, type RoleSink } from "../tuples/roles.js";
import { childOf, firstConjunct, isPlural, type Token } from "../tuples/tree.js";
import { namingVerbs } from "./mentions/appositions.js";
import { isVocative } from "./mentions/vocatives.js";
import { isCasting } from "./mentions/credits.js";
import { describesPerson, personNouns } from "../lexicon/person-nouns.js";
import { usualTitle } from "../lexicon/titles.js";
import { wordSet } from "../lexicon/word-lists.js";
import { isTitle } from "./mentions/name-spans.js";
import type { Line, Mention, Person } from "./mentions/person.js";
import { sentenceLocator } from "./sentence-starts.js";

export type Evidence = Pick<Extraction, "sentences" | "sentenceStarts">;

/** Verbs of set phrases, which are not about whoever says them: "I mean", "you know", "thank you". */
const formulas = wordSet("mean know see guess suppose thank excuse pardon beg bet");
const narrators = wordSet("film movie story plot tale scene episode series narrative flashback");

function isFormula(verb: Token): boolean {
  if (verb.lemma === "think") return childOf(verb, "nsubj")?.lower === "i" && verb.lower === "think";
  if (!formulas.has(verb.lemma)) return false;
  const takesObject = verb.children.some(({ relation }) => relation === "obj" || relation === "ccomp");
  return !takesObject || !/^(know|see)$/.test(verb.lemma);
}

/** Whether a verb only introduces someone: "a girl named Ana", "the film follows Ana", "Jane Doe plays Ana". */
function introduces(verb: Token): boolean {
  if (verb.relation === "acl" && namingVerbs.has(verb.lemma)) return true;
  return isCasting(verb) || narrators.has(childOf(firstConjunct(verb), "nsubj")?.lower ?? "");
}

/** Someone who is called ("Open it, Ana") or who owns something has no part in the verb, wherever the parser put them. */
function takesPart(mention: Mention): boolean {
  if (mention.kind === "pronoun") return !/^(his|my|your|thy)$/.test(mention.head.lower);
  return mention.line.passage.type !== "speech" || !isVocative(mention);
}

/** What a name's own phrase says of its bearer: "young Ana", "Captain Voss", "two pilots, Ana and Bo". */
function nameRoles({ head, line, first, last, nouns }: Mention, sink: RoleSink, once: RoleSink): void {
  // Nouns before the name are mentions of their own.
  for (const child of head.children) {
    if (child.relation === "amod" && child.index < first) describeWithConjuncts(head, child, sink);
  }
  for (const title of line.tokens.slice(first, last)) {
    const word = titleNoun(title);
    if (isTitle(title) && personNouns.has(word)) once(head, "attribute", word, title);
  }
  for (const group of nouns) {
    if (isPlural(group) && describesPerson(group)) sink(head, "attribute", group.lemma.toLowerCase(), group);
  }
}

/** The sheriff is a sheriff once, not at every mention. */
function nounRoles({ head, line, person }: Mention, once: RoleSink): void {
  once(head, "attribute", head.tag === "NOUN" ? head.lemma.toLowerCase() : head.lower, head);
  modifierRoles(head, head, once);
  // "Ana, a pilot and spy".
  if (head.relation === "appos" && line.mentions[head.parent!.index]?.person === person) {
    describeWithConjuncts(head, head, once);
  }
}

function titleNoun({ lower }: Token): string {
  const title = usualTitle(lower.replace(".", ""));
  return title === "dr" ? "doctor" : title;
}

/** Adds to each person the tuples of their mentions, and returns the sentences that the tuples point into. */
export function gatherTuples(lines: Line[], source: string | null): Evidence {
  const locate = sentenceLocator(source);
  const evidence: Evidence = { sentences: [], sentenceStarts: [] };
  const described = new Map<Person, Set<string>>();
  for (const line of lines) {
    const { tokens, mentions, passage } = line;
    if (!mentions.some(Boolean)) continue;
    const [offset, sentence] = [tokens[0]!.start, evidence.sentences.length];
    let found = false;

    const sink = (argument: Token, role: Role, word: string, at: Token) => {
      const person = mentions[argument.index]?.person;
      if (!person) return;
      if (!/^\p{L}./u.test(word) || introduces(at) || (passage.speaker && isFormula(at))) return;
      const [start, end] = [at.start - offset, at.end - offset];
      if (hasTuple(person, sentence, start, role)) return;
      // Only "herself" makes someone the patient of her own act. "Takes it with her" does not.
      if (role === "patient" && !argument.lower.endsWith("self") && hasTuple(person, sentence, start, "agent")) return;
      person.tuples.push({ role, word, sentence, start, end });
      found = true;
    };
    const once: RoleSink = (argument, role, word, at) => {
      const person = mentions[argument.index]!.person!;
      const words = described.get(person) ?? new Set();
      if (!words.has(word)) sink(argument, role, word, at);
      described.set(person, words.add(word));
    };

    for (const mention of mentions) {
      if (mention?.kind === "name") nameRoles(mention, sink, once);
      else if (mention?.kind === "noun") nounRoles(mention, once);
    }
    const text = passage.text.slice(offset, tokens.at(-1)!.end);
    const isAsked = questionTest(text.includes("?") ? tokens : []);
    predicateRoles(tokens, (argument, role, word, at) => {
      const mention = mentions[argument.index];
      if (mention && takesPart(mention) && !isAsked(at)) sink(argument, role, word, at);
    });
    if (!found) continue;
    evidence.sentences.push(text);
    evidence.sentenceStarts.push(locate(text, passage, offset));
  }
  return evidence;
}

/** Two rules can find one fact, as when a name and the noun beside it share a modifier. */
function hasTuple({ tuples }: Person, sentence: number, start: number, role: Role): boolean {
  for (let index = tuples.length - 1; index >= 0 && tuples[index]!.sentence === sentence; index--) {
    if (tuples[index]!.start === start && tuples[index]!.role === role) return true;
  }
  return false;
}
