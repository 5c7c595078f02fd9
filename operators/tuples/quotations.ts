import { wordSet } from "../lexicon/word-lists.js";
import { isNominal, isSubject, reattach, type Token } from "./tree.js";

const reportingVerbs = wordSet(`say ask reply answer cry shout yell scream exclaim whisper mutter murmur demand add
  continue call insist explain inquire enquire retort remark sigh laugh snap`);

const isQuotationMark = ({ text }: Token) => text.length <= 2 && /^(["“”'‘’]|''|``)$/.test(text);

/** The head of the phrase that starts at a token. */
function phraseFrom(start: Token, verb: Token): Token | undefined {
  let head = start;
  while (head.parent && head.parent.index > verb.index) head = head.parent;
  return isNominal(head) && head.parent === verb && !/^(him|her|them|me|us|you|it)$/.test(head.lower)
    ? head
    : undefined;
}

/** In `"What is it?" asked Helen`, the subject follows its verb, and nothing in the quotation is that. */
export function repairInvertedSubjects(tokens: Token[]): void {
  for (const verb of tokens) {
    const { previous, next } = verb;
    if (verb.tag !== "VERB" || !previous || !next || !/^VB[DZ]$/.test(verb.fineTag)) continue;
    const mark = previous.text === "," ? previous.previous : previous;
    const closes = mark && isQuotationMark(mark) && (mark !== previous || /^[,.!?…]/.test(mark.previous?.text ?? ""));
    const speaker = closes && reportingVerbs.has(verb.lemma) ? phraseFrom(next, verb) : undefined;
    if (!speaker) continue;
    for (const child of verb.children) if (child.index < verb.index && isSubject(child)) child.relation = "ccomp";
    reattach(speaker, verb, "nsubj");
  }
}

/** Returns whether a word is part of a question, which states nothing: "Did you kill him?" */
export function questionTest(tokens: Token[]): (word: Token) => boolean {
  const spans: Array<[first: number, last: number]> = [];
  for (const { text, index, next } of tokens) {
    if (!text.includes("?")) continue;
    const opening = next && isQuotationMark(next) ? tokens.slice(0, index).findLast(isQuotationMark) : undefined;
    if (opening || !next || isQuotationMark(next)) spans.push([opening?.index ?? 0, index]);
  }
  return ({ index }) => spans.some(([first, last]) => first <= index && index <= last);
}
