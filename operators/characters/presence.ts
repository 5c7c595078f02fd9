import { wordSet } from "../lexicon/word-lists.js";
import { childOf, firstConjunct, isSubject, prepositionOf, type Token } from "../tuples/tree.js";
import type { Line, Mention, Person } from "./mentions/person.js";

/** What can be done to someone who is far away or dead. */
const recalling = wordSet(`remember recall mourn grieve avenge miss mention discuss forget imagine honor honour
  commemorate resemble succeed replace bury praise blame name inherit`);
/** What follows "that" after one of these is hearsay. */
const reporting = wordSet(`say tell hear learn believe think claim explain inform write read recall remember suspect
  admit confess announce report know reveal`);
const dead = wordSet("late dead deceased departed");
/** "Ana's hand" and "Ana's help" are Ana on the spot, as her sword and her son are not. */
const inPerson =
  wordSet(`hand hands arm arms face head eyes eye neck throat shoulder leg back lips chest voice gaze help
  arrival return attack advances surprise dismay horror request insistence suggestion advice orders behest attempt attempts`);

const isDead = (head: Token) => head.children.some(({ lower, relation }) => relation === "amod" && dead.has(lower));

/** A name in apposition stands where its noun does, and a conjunct where the first one does. */
function phraseOf(token: Token): Token {
  const phrase = firstConjunct(token);
  return phrase.relation === "appos" && phrase.parent ? phraseOf(phrase.parent) : phrase;
}

/** Whether the clause tells what happened before the story, or what someone only says. */
function isRecounted(predicate: Token, storyIsInPresent: boolean): boolean {
  for (let clause: Token | null = predicate; clause; clause = clause.parent) {
    const finite = clause.children.find(({ relation }) => relation === "cop" || relation.startsWith("aux")) ?? clause;
    if (finite.fineTag === "VBD" && (storyIsInPresent || finite.lower === "had") && finite.lower !== clause.lower)
      return true;
    if (clause.fineTag === "VBD" && storyIsInPresent && clause.parent) return true;
    if (clause.relation === "ccomp" && reporting.has(clause.parent!.lemma)) return true;
    if (!/^(xcomp|conj|advcl)$/.test(clause.relation)) break;
  }
  return false;
}

function takesPart({ head, line }: Mention, storyIsInPresent: boolean): boolean {
  const phrase = phraseOf(head);
  const { parent, relation } = phrase;
  if (isDead(head) || isDead(phrase)) return false;
  if (!parent) return true;
  if (relation === "nmod:poss") return inPerson.has(parent.lower);
  const preposition = prepositionOf(phrase);
  if (preposition === "about" || preposition === "like") return false;
  if (preposition === "of")
    return inPerson.has(parent.lower) || /^(front|care|group|gang|team|pair|consist)$/.test(parent.lemma);
  if (!isSubject(phrase) && recalling.has(parent.lemma)) return false;
  if (dead.has(parent.lower) && childOf(parent, "cop")) return false;
  return line.passage.type === "action" || !isRecounted(parent, storyIsInPresent);
}

/** Those whom the narration or the action lines show, as against those who are only talked about. */
export function peopleShownIn(lines: Line[]): Set<Person> {
  let presentLead = 0;
  for (const { tokens, passage } of lines) {
    if (passage.type !== "narration") continue;
    for (const { fineTag } of tokens) presentLead += fineTag === "VBZ" ? 1 : fineTag === "VBD" ? -1 : 0;
  }
  const shown = new Set<Person>();
  for (const { mentions, passage } of lines) {
    if (passage.type === "speech") continue;
    for (const mention of mentions) {
      if (mention?.person && !shown.has(mention.person) && takesPart(mention, presentLead > 0))
        shown.add(mention.person);
    }
  }
  return shown;
}
