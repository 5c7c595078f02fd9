import { isNominal, type Token } from "../../tuples/tree.js";
import { givenNames } from "../../lexicon/given-names.js";
import { personNouns } from "../../lexicon/person-nouns.js";
import { places } from "../../lexicon/places.js";
import { ages, particles, titles } from "../../lexicon/titles.js";
import { wordSet } from "../../lexicon/word-lists.js";
import type { Line, Mention } from "./person.js";

const mostTokens = 10;
const stageWords = wordSet("enter re-enter reenter exit exeunt angle closeup close-up insert pov");
const nameRelations = new Set(["flat", "compound", "nmod:desc", "amod", "punct", "case", "nummod"]);

export function isCapitalised({ text, lower }: Token): boolean {
  return text.charCodeAt(0) !== lower.charCodeAt(0);
}

export const isTitle = ({ lower }: Token): boolean => titles.has(lower.endsWith(".") ? lower.slice(0, -1) : lower);

const startsSentence = (token: Token, tokens: Token[]) =>
  token.index === 0 || /^["“‘:([]$/.test(tokens[token.index - 1]!.text);

/** The words that the document uses as names where a capital means something: not at the start of a sentence. */
export function nameWordsIn(lines: Line[]): Set<string> {
  const words = new Set<string>();
  for (const { tokens } of lines) {
    for (const token of tokens) {
      const isNoun = token.tag === "PROPN" || token.tag === "NOUN";
      if (isNoun && isCapitalised(token) && !startsSentence(token, tokens)) words.add(token.lower);
    }
  }
  return words;
}

function isNameWord(token: Token | undefined, nameWords: ReadonlySet<string>): boolean {
  if (!token || !isCapitalised(token)) return false;
  // "Noticing Toto, she…": the tagger can take an opening participle for a name.
  const isOpener = token.index === 0 && /...(ing|ed|ly)$/.test(token.lower) && !givenNames.has(token.lower);
  if (stageWords.has(token.lower)) return false;
  if (isOpener && !nameWords.has(token.lower)) return false;
  if (token.tag === "PROPN" || (token.index > 0 && token.tag === "NOUN")) return true;
  if (token.index > 0 && token.tag === "ADJ") return !places.has(token.lower);
  if (!nameWords.has(token.lower)) return token.tag === "NOUN" && isTitle(token);
  // The tagger takes some names for what they spell: Will, Hope, Data.
  return token.tag === "NOUN" || (!isNominal(token) && /^(nsubj|obj|flat|nmod:poss)/.test(token.relation));
}

/** How many tokens after `last` carry the name on, as in Anna de Vries and Ada "Sparks" Reyes. */
function continuation(tokens: Token[], last: Token, nameWords: ReadonlySet<string>): number {
  const [next, second] = [tokens[last.index + 1], tokens[last.index + 2]];
  if (!next) return 0;
  if (isNameWord(next, nameWords)) return areTwoNames(last, next) ? 0 : 1;
  if (!second) return 0;
  if (particles.has(next.text)) return isNameWord(second, nameWords) ? 2 : particles.has(second.text) ? 1 : 0;
  if (!/^["“'‘]$/.test(next.text) || next.start === last.end || !isCapitalised(second)) return 0;
  const closing = tokens.slice(second.index + 1, second.index + 4).find(({ text }) => /^["”'’]$/.test(text));
  return closing && isNameWord(tokens[closing.index + 1], nameWords) ? closing.index + 1 - last.index : 0;
}

/** Two names can meet, as in "tells Ana Bo is dead" and "In Paris Ana waits". */
function areTwoNames(left: Token, right: Token): boolean {
  if (particles.has(left.text) || isTitle(left)) return false;
  // Without a preposition, a place is a nickname: Buffalo Bill.
  const preposition = left.previous?.lower ?? "";
  const isPlace = left.previous?.text === "In" || (/^(in|at|near)$/.test(preposition) && !givenNames.has(left.lower));
  if (isPlace && places.has(left.lower) && givenNames.has(right.lower)) return true;
  const endsPhrase = left.relation === "flat" || /^(i?obj|obl|nmod)$/.test(left.relation);
  return endsPhrase && /^(nsubj|nmod:poss)/.test(right.relation) && right.parent!.index > right.index;
}

/** Where the name proper begins in "FBI Agent Dana Cole", "Editor Roy Hart", "CEO Roy Hart" and "Newcomer Ana Voss". */
function nameStart(tokens: Token[], first: number, last: number, nameWords: ReadonlySet<string>): number {
  const opener = tokens[first]!;
  if (first === last || !isCapitalised(opener) || givenNames.has(opener.lower)) return first;
  const mayOweItsCapital = first === 0 && !nameWords.has(opener.lower);
  for (let index = last - 1; index >= first; index--) {
    const token = tokens[index]!;
    if (isTitle(token)) {
      if (index === first || !isTitle(tokens[index - 1]!)) return index;
    } else if (
      personNouns.has(token.lower) &&
      (index > first || mayOweItsCapital || givenNames.has(tokens[index + 1]!.lower))
    ) {
      return index + 1;
    }
  }
  if (last - first > 1 && /^[A-Z]{3,5}$/.test(opener.text) && opener.next!.text !== opener.next!.text.toUpperCase())
    return first + 1;
  const isEpithet = ages.has(opener.lower) || (opener.tag === "ADJ" && places.has(opener.lower));
  if (isEpithet && givenNames.has(opener.next!.lower)) return first + 1;
  const mayBeCommonWord = (last - first > 1 && !places.has(opener.lower)) || mayOweItsCapital;
  return mayBeCommonWord && opener.person < 0.5 && givenNames.has(opener.next!.lower) ? first + 1 : first;
}

function headOf(tokens: Token[], first: number, last: number): Token {
  const inside = (token: Token | null) => token !== null && token.index >= first && token.index <= last;
  const tops = tokens.slice(first, last + 1).filter((token) => !inside(token.parent) && token.tag !== "PUNCT");
  return tops.find(({ relation }) => !nameRelations.has(relation)) ?? tops.at(-1) ?? tokens[last]!;
}

/** The runs of words that may be names, of people or of anything else. */
export function nameSpans(line: Line, nameWords: ReadonlySet<string>): Mention[] {
  const { tokens } = line;
  const spans: Mention[] = [];
  for (let first = 0; first < tokens.length; first++) {
    if (!isNameWord(tokens[first], nameWords)) continue;
    let last = first;
    for (let step = 1; step > 0 && last - first < mostTokens; last += step) {
      step = continuation(tokens, tokens[last]!, nameWords);
    }
    if (first === last && tokens[first]!.tag === "ADJ" && tokens[first]!.person < 0.5) continue;
    if (/^(v[ao]n|de|del|da|di|du)$/.test(tokens[first - 1]?.text ?? "")) first--;
    const head = headOf(tokens, first, last);
    const start = nameStart(tokens, first, last, nameWords);
    spans.push({ kind: "name", line, head, first: start, last, nouns: [], person: null, isQuoted: false });
    first = last;
  }
  return spans;
}

export function spellingOf({ line: { tokens }, first, last }: Mention): string {
  let spelling = tokens[first]!.text;
  for (let index = first + 1; index <= last; index++) {
    spelling += (tokens[index]!.start > tokens[index - 1]!.end ? " " : "") + tokens[index]!.text;
  }
  return spelling;
}
