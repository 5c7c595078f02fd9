import { personNouns } from "../../lexicon/person-nouns.js";
import { wordSet } from "../../lexicon/word-lists.js";
import { neutralWord } from "./neutral-words.js";

const TOKEN = /\p{L}+(?:'\p{L}+)*|\d+|\.\.\.|--|[?!.,;]/gu;
const SENTENCE_START = "^";
const NAME = "#name";
const LONG_WORD_LETTERS = 9;
const LONGEST_TURN_BITS = 6;

/** They have a capital without naming anyone. */
const capitalised = wordSet("i i'm i'll i've i'd god jesus christ sir ma'am mr mrs ms miss dr grace majesty highness");

export interface Utterance {
  /** Its words and marks, in lower case and with no name. */
  tokens: string[];
  /** The tokens, each pair of neighbours, and what its length and its long words say. */
  terms: string[];
  words: number;
}

function tokenOf(written: string, previous: string): string {
  const lower = written.toLowerCase();
  if (lower === written) return /\d/.test(written) ? "#number" : neutralWord(lower);
  const isName =
    previous !== SENTENCE_START &&
    written !== written.toUpperCase() &&
    !capitalised.has(lower) &&
    !personNouns.has(lower);
  return isName ? NAME : neutralWord(lower);
}

export function utteranceOf(text: string): Utterance {
  const plain = text.replaceAll("’", "'").replaceAll("…", "...").replaceAll("—", "--");
  const utterance: Utterance = { tokens: [], terms: [], words: 0 };
  let previous = SENTENCE_START;
  for (const written of plain.match(TOKEN) ?? []) {
    const token = tokenOf(written, previous);
    utterance.tokens.push(token);
    utterance.terms.push(token, `${previous} ${token}`);
    if (!"...--?!,;".includes(token)) utterance.words++;
    if (token.length >= LONG_WORD_LETTERS) utterance.terms.push("#long");
    previous = ".?!".includes(token) ? SENTENCE_START : token;
  }
  utterance.terms.push(`#turn${Math.min(LONGEST_TURN_BITS, Math.floor(Math.log2(utterance.words + 1)))}`);
  return utterance;
}
