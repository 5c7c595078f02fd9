import type { Extraction, Tuple } from "../../../schemas/records.js";
import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import { pronounGenders } from "../../lexicon/pronouns.js";
import { neutralWord } from "./neutral-words.js";
import { utteranceOf } from "./speech-terms.js";

/** A reply is about the speaker at first, and then moves on. */
const REPLY_TOKENS = 24;
/** A spoken word gives a token and a pair, and about one word of reply. */
const TERMS_PER_WORD = 3;
const RANKS = 5;
/** Between these, an actor's age says less of the part than of their gender: women are cast younger. */
const ADULT_AGES = { from: 15, to: 50 };
/** A word with a capital may be a name. */
const COMMON_WORD = /(?<![\p{L}-])\p{Ll}[\p{Ll}-]{2,}/gu;
export const NEARBY = "near:";

export interface Passage {
  text: string;
  terms: string[];
}

/** All that the encoder reads of one character in one document. It holds no name and no gender. */
export interface PartTerms {
  /** How often each term occurs. A script gives speech, replies and tuples; a summary gives tuples and the words near them. */
  counts: Map<string, number>;
  /** How much evidence that is: in words of speech for a script, and in tuples for a summary. */
  size: number;
  words: number;
  /** Of a summary: its genres, and the part's age and rank in the cast. */
  context: string[];
  /** Its lines, or the sentences that its tuples come from. */
  passages: Passage[];
}

export const tupleTerm = ({ role, word }: Pick<Tuple, "role" | "word">): string =>
  `${role}:${role === "attribute" ? neutralWord(word) : word}`;

function count(part: PartTerms, terms: readonly string[], size: number): void {
  for (const term of terms) part.counts.set(term, (part.counts.get(term) ?? 0) + 1);
  part.size += size * terms.length;
}

function addSpeech({ turns }: Extraction, byName: Map<string, PartTerms>): void {
  turns.forEach(({ speaker, text, scene, afterGap }, index) => {
    const { tokens, terms, words } = utteranceOf(text);
    const part = byName.get(speaker);
    if (part) {
      count(part, terms, 1 / TERMS_PER_WORD);
      part.words += words;
      part.passages.push({ text, terms });
    }
    const before = turns[index - 1];
    const answered = before?.scene === scene && !afterGap && byName.get(before.speaker);
    const reply = tokens.slice(0, REPLY_TOKENS).map((token) => `reply:${token}`);
    if (answered && answered !== part) count(answered, reply, 1 / TERMS_PER_WORD);
  });
}

function addSentences(part: PartTerms, tuples: Tuple[], sentences: string[]): void {
  const bySentence = new Map<number, Passage>();
  for (const tuple of tuples) {
    const text = sentences[tuple.sentence];
    if (text === undefined) continue;
    if (!bySentence.get(tuple.sentence)?.terms.push(tupleTerm(tuple))) {
      bySentence.set(tuple.sentence, { text, terms: [tupleTerm(tuple)] });
    }
  }
  for (const passage of bySentence.values()) {
    const words = (passage.text.match(COMMON_WORD) ?? []).filter((word) => !pronounGenders.has(word));
    const nearby = words.map((word) => NEARBY + neutralWord(word));
    count(part, nearby, 0);
    part.passages.push(passage);
  }
}

function ageTerms(age: number | null): string[] {
  if (age === null || age < 0) return [];
  if (age < ADULT_AGES.from) return ["age:child"];
  return age < ADULT_AGES.to ? [] : [`age:${10 * Math.floor(age / 10)}s`];
}

/** For each of the document's parts. One who is only talked about has no terms. */
export function partTermsOf(document: ResolvedDocument, extraction: Extraction): PartTerms[] {
  const parts = document.parts.map((): PartTerms => ({
    counts: new Map(),
    size: 0,
    words: 0,
    context: [],
    passages: [],
  }));
  const byName = new Map(
    document.parts.flatMap(({ names, present }, place) => (present ? names.map((name) => [name, parts[place]!]) : [])),
  );
  for (const { name, tuples } of extraction.characters) {
    const part = byName.get(name);
    if (!part) continue;
    count(part, tuples.map(tupleTerm), 1);
    if (document.kind === "summary") addSentences(part, tuples, extraction.sentences);
  }
  if (document.kind === "script") {
    addSpeech(extraction, byName);
    return parts;
  }
  const genres = [...new Set(document.genres.map((genre) => `genre:${genre.toLowerCase()}`))];
  const sizes = parts.map(({ size }) => size).sort((one, other) => other - one);
  parts.forEach((part, place) => {
    const { age } = document.parts[place]!.character;
    part.context = [`rank:${Math.min(RANKS, 1 + sizes.indexOf(part.size))}`, ...genres, ...ageTerms(age)];
  });
  return parts;
}
