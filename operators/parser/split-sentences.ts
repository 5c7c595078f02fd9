import type { Sentence, Word } from "./sentence.js";
import { TITLES, tokenise } from "./tokenise.js";

/** Finding a tree takes cubic time, so a sentence with more words than this is parsed in pieces. */
export const LONGEST_SENTENCE = 128;

const STOP = /^[.!?…]+$/;
const TITLE = new RegExp(`^(?:${TITLES})\\.$`);
const CLOSER = /^(?:["'”’»)\]]|'')$/;
const OPENER = /^(?:["'“‘«([]|``)$/;
/** Words that are capitalised only at the start of a sentence. */
const STARTER =
  /^(?:He|She|It|They|We|You|His|Her|Their|The|A|An|This|That|There|These|In|On|At|As|After|Before|When|While|With|Upon|During|But|And|However|Meanwhile|Later|Then|Although|Despite|Once|One|What|Why|How|If|Now|Soon)$/;
const REPORTING = /^(?:say|said|ask|shout|yell|scream|crie|exclaim|replie|whisper|demand|answer)(?:s|d|ed)?$/;

const STOP_MARKS = Array.from(".!?…", (mark) => mark.charCodeAt(0));
const isStopMark = (code: number) => STOP_MARKS.includes(code);

/** Whether a sentence ends with the stop or abbreviation at `stop` and the closing marks before `next`. */
function endsSentence(words: Word[], stop: number, next: number): boolean {
  const mark = words[stop]!.text;
  const following = words[OPENER.test(words[next]?.text ?? "") ? next + 1 : next]?.text ?? "";
  if (!STOP.test(mark)) return !TITLE.test(mark) && STARTER.test(following);
  if (mark === ".") return !/^[,;:.]/.test(following) && (next === stop + 1 || !/^\p{Ll}/u.test(following));
  if (/^[.…]+$/.test(mark)) return STARTER.test(following);
  const isReported = next > stop + 1 && REPORTING.test(words[next + 1]?.text ?? "");
  return /^[\p{Lu}\p{N}]/u.test(following) && !isReported;
}

/** The index after the quotation marks and brackets that close at a stop. */
function afterClosers(words: Word[], stop: number): number {
  let next = stop + 1;
  for (let word = words[next]; word && CLOSER.test(word.text); word = words[++next]) {
    const opensNext = word.start > words[next - 1]!.end && words[next + 1]?.start === word.end;
    if (opensNext && OPENER.test(word.text)) break;
  }
  return next;
}

/** Cuts an overlong sentence, after a comma or the like where there is one. No words give no pieces. */
export function cutToLength(words: Word[]): Sentence[] {
  const pieces: Sentence[] = [];
  for (let first = 0; first < words.length;) {
    let piece = words.slice(first, first + LONGEST_SENTENCE);
    if (first + piece.length < words.length) {
      const pause = piece.findLastIndex((word) => /^[,;:—]$/.test(word.text));
      if (pause >= LONGEST_SENTENCE / 2) piece = piece.slice(0, pause + 1);
    }
    pieces.push(piece);
    first += piece.length;
  }
  return pieces;
}

/** Splits a text into sentences of unparsed words. A blank line always ends one; a line break alone does not. */
export function splitSentences(text: string): Sentence[] {
  const words = tokenise(text);
  const sentences: Sentence[] = [];
  let first = 0;
  const endBefore = (next: number) => {
    for (const piece of cutToLength(words.slice(first, next))) sentences.push(piece);
    first = Math.max(first, next);
  };
  words.forEach((word, index) => {
    const gapStart = index > 0 ? words[index - 1]!.end : 0;
    if (word.start - gapStart > 1 && /\n[^\S\n]*\n/.test(text.slice(gapStart, word.start))) endBefore(index);
    if (!isStopMark(text.charCodeAt(word.end - 1))) return;
    const next = afterClosers(words, index);
    if (endsSentence(words, index, next)) endBefore(next);
  });
  endBefore(words.length);
  return sentences;
}
