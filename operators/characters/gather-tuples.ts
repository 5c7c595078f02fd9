import type { Extraction, Role } from "../../schemas/records.js";
import { describeWithConjuncts, modifierRoles, predicateRoles, type RoleSink } from "../tuples/roles.js";
import { isPlural, type Token } from "../tuples/tree.js";
import { nounAbove } from "./appositions.js";
import { personNouns } from "./lexicon/person-nouns.js";
import { usualTitle } from "./lexicon/titles.js";
import { wordSet } from "./lexicon/word-lists.js";
import type { Line, Mention, Person } from "./person.js";

export type Evidence = Pick<Extraction, "sentences" | "sentenceStarts">;

/** Verbs of set phrases, which are not about whoever says them: "I mean", "you know", "thank you". */
const formulas = wordSet("mean know see guess suppose thank excuse pardon beg bet");

function isFormula(verb: Token): boolean {
  if (!formulas.has(verb.lemma)) return false;
  const takesObject = verb.children.some(({ relation }) => relation === "obj" || relation === "ccomp");
  return !takesObject || !/^(know|see)$/.test(verb.lemma);
}

/** What a mention's own phrase says of the person: "young Ana", "Ana, a pilot", "Captain Voss". */
function phraseRoles(mention: Mention, sink: RoleSink, once: RoleSink): void {
  const { head, line, first, last } = mention;
  if (mention.kind === "noun") {
    // An unnamed sheriff is a sheriff once, not at every mention.
    if (line.mentions[head.parent?.index ?? -1]?.person !== mention.person || head.relation !== "appos") {
      if (head.tag !== "NOUN") once(head, "attribute", head.lower, head);
      else once(head, "attribute", head.lemma.toLowerCase(), head);
      modifierRoles(head, head, once);
    } else describeWithConjuncts(head, head, sink);
  } else if (mention.kind === "name") {
    modifierRoles(head, head, (target, role, word, evidence) => {
      if (evidence.index < first || evidence.index > last) sink(target, role, word, evidence);
    });
    for (const title of line.tokens.slice(first, last)) {
      const word = titleNoun(title);
      if (personNouns.has(word)) once(head, "attribute", word, title);
    }
    const group = nounAbove(head);
    if (group && isPlural(group)) sink(head, "attribute", group.lemma.toLowerCase(), group);
  }
}

function titleNoun({ lower }: Token): string {
  const title = usualTitle(lower.replace(".", ""));
  return title === "dr" ? "doctor" : title;
}

/** Adds to each person the tuples of their mentions, and returns the sentences that the tuples point into. */
export function gatherTuples(lines: Line[]): Evidence {
  const evidence: Evidence = { sentences: [], sentenceStarts: [] };
  const described = new Map<Person, Set<string>>();
  for (const line of lines) {
    const { tokens, mentions, passage } = line;
    if (!mentions.some(Boolean)) continue;
    const [offset, sentence] = [tokens[0]!.start, evidence.sentences.length];
    let found = false;

    const sink = (argument: Token, role: Role, word: string, at: Token) => {
      const person = mentions[argument.index]?.person;
      if (!person || !/^\p{L}./u.test(word) || (passage.speaker && isFormula(at))) return;
      const [start, end] = [at.start - offset, at.end - offset];
      if (hasTuple(person, sentence, start, role)) return;
      person.tuples.push({ role, word, sentence, start, end });
      found = true;
    };
    const once: RoleSink = (argument, role, word, at) => {
      const person = mentions[argument.index]!.person!;
      const words = described.get(person) ?? new Set();
      if (!words.has(word)) sink(argument, role, word, at);
      described.set(person, words.add(word));
    };

    for (const mention of mentions) if (mention?.person) phraseRoles(mention, sink, once);
    // A question states nothing: "Did you kill him?"
    if (passage.type !== "speech" || !tokens.at(-1)!.text.includes("?")) predicateRoles(tokens, sink);
    if (!found) continue;
    evidence.sentences.push(passage.text.slice(offset, tokens.at(-1)!.end));
    evidence.sentenceStarts.push(passage.start < 0 ? -1 : passage.start + offset);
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
