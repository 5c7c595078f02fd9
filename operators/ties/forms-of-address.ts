import { isVocative } from "../characters/mentions/vocatives.js";
import { personNouns } from "../lexicon/person-nouns.js";
import { titles, usualTitle } from "../lexicon/titles.js";
import { byGender, wordSet } from "../lexicon/word-lists.js";
import type { Line } from "../characters/mentions/person.js";
import type { Token } from "../tuples/tree.js";
import type { LinkSink } from "./link-sink.js";
import type { Referents } from "./referents.js";

/** The form of address of someone who is called by their name alone. */
export const BY_NAME = "name";

const familiar = byGender({
  F: "ma'am maam mam momma mummy mumsy sis nan gran grams milady missy bitch",
  M: "pop pops poppa da gramps granddad grandad bro sonny sire milord bastard",
  either: `honey hon sweetie sweetheart darling darlin dear dearest babe love sugar pumpkin angel sweet sweetness doll
    kiddo champ sport dude mate chum skipper guv majesty highness grace excellency honor honour liege idiot moron fool
    asshole jerk stupid dummy prick motherfucker fucker scum coward traitor liar pig freak loser punk`,
});
const beforeAForm = wordSet("my your you old little young big dear good sweet stupid fucking poor");
const greetings = wordSet("hi hey hello yes no thanks oh bye goodbye okay morning goodnight sorry yeah please");

const isBreak = (token: Token | null) => !token || /^[,.!?…;—–"-]+$/.test(token.text);

const genderOfForm = (word: string) => [familiar, titles, personNouns].find((lexicon) => lexicon.has(word))?.get(word);

/** Whether a word is set off from its sentence, as in "Yes, sir." and "My dear boy, listen." */
function isSetOff(word: Token, { tokens }: Line): boolean {
  if (!isBreak(word.next) || word.relation === "conj") return false;
  let first = word;
  while (first.previous && beforeAForm.has(first.previous.lower)) first = first.previous;
  const { previous } = first;
  // "My father." and "Your mother?" speak of someone, not to them.
  const isOwned = /^(my|your)$/.test(first.lower) && personNouns.has(word.lower) && !/^(lord|lady)$/.test(word.lower);
  if (isOwned && (first.lower === "your" || previous?.text !== "," || word.relation === "appos")) return false;
  if (/^(mr|mrs|ms|dr)$/.test(word.lower) || (word.lower === "grace" && first === word)) return false;
  if (previous?.text === "-" && previous.end === first.start) return false;
  const isAtEdge = first.index <= 2 || word.index >= tokens.length - 2 || word.relation === "vocative";
  return isAtEdge && (isBreak(previous) || greetings.has(previous!.lower));
}

/** What a speaker calls the one they speak to: "Dad", "sir", "honey", the title before a name, or the name alone. */
export function findFormsOfAddress(line: Line, referents: Referents, sink: LinkSink): void {
  const { speaker } = referents;
  if (!speaker || line.passage.type !== "speech") return;
  let namedUntil = -1;
  for (const mention of line.mentions) {
    if (!mention?.person || !isVocative(mention)) continue;
    const opening = line.tokens[mention.first]!.lower.replace(".", "");
    const isForm = titles.has(opening) || personNouns.has(opening);
    sink("address", [speaker], isForm ? usualTitle(opening) : BY_NAME, [mention.person]);
    namedUntil = mention.last;
  }
  for (const token of line.tokens.slice(namedUntil + 1)) {
    const word = token.lower.replace("’", "'");
    const gender = genderOfForm(word);
    if (gender === undefined || !isSetOff(token, line)) continue;
    // A call or a question is for whoever speaks next, and "Yes, sir" for whoever has just spoken.
    const opens = token.index === 0 || line.tokens.at(-1)!.text.includes("?") || line.tokens[0]!.start > 0;
    const addressee = referents.addressee(opens ? "after" : "before", gender);
    if (addressee) sink("address", [speaker], usualTitle(word), [addressee]);
  }
}
