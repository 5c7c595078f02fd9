import type { Character } from "../../../schemas/records.js";
import { givenNames } from "../../lexicon/given-names.js";
import { places } from "../../lexicon/places.js";
import { genderOf, gendersClash } from "../../lexicon/word-lists.js";
import { namesThing } from "../mentions/personhood.js";
import { isCrowd } from "../names/labels.js";
import { givenNamesAgree, isMistyping, type Name, namesClash, parseName, resemble, soundOf } from "../names/name.js";

export type ReviewedCharacter = Pick<
  Character,
  "character" | "displayName" | "aliases" | "gender" | "appearances" | "mentions"
> &
  Partial<Pick<Character, "walkOn" | "mergedInto" | "corrections">>;

/** Without its reason, each is the correction that would follow it, but for the scope. */
export type Suggestion =
  | { type: "merge"; character: string; into: string; reason: string }
  | { type: "hide"; character: string; reason: string };

interface Entry {
  record: ReviewedCharacter;
  /** From 0, for the largest part. */
  rank: number;
  shown: string;
  name: Name;
  aliases: Name[];
  /** Only names that share one of these are compared. */
  keys: Set<string>;
}

/** Only this many of the largest parts that share a word are compared with a name that has it. */
const mostNamesakes = 20;
const productionWords = /\b(cut to|fade (in|out)|dissolve|close on|angle on|pov|int|ext|scene|continued|credits)\b/i;

const sizeOf = ({ appearances, mentions }: ReviewedCharacter) => appearances + mentions / 4;

function reasonToHide({ shown, name, record }: Entry): string | undefined {
  const whole = name.whole;
  if (isCrowd(name)) return `"${shown}" stands for several people`;
  if (productionWords.test(shown)) return `"${shown}" reads as a direction`;
  if (name.titles.length > 0 || (givenNames.has(name.words[0]!) && !namesThing(name))) return undefined;
  if (!/\p{L}/u.test(shown) || name.words.length > 5) return `"${shown}" does not read as a name`;
  if (record.gender !== null) return undefined;
  if (places.has(whole)) return `"${shown}" is the name of a place or a people`;
  return namesThing(name) ? `"${shown}" reads as the name of a place or a thing` : undefined;
}

function reasonToMerge(small: Entry, large: Entry): string | undefined {
  const [one, other] = [small.name, large.name];
  const [word, otherWord] = [one.whole, other.whole];
  if (one.key === other.key) return `both are called "${large.shown}"`;
  if (large.aliases.some(({ key }) => key === one.key)) return `${large.shown} is also called "${small.shown}"`;
  if (small.aliases.some(({ key }) => key === other.key)) return `${small.shown} is also called "${large.shown}"`;
  if (gendersClash(genderOf(small.record.gender), genderOf(large.record.gender))) return undefined;
  if (one.suffix !== other.suffix) return undefined;
  if (word !== otherWord && (soundOf(word) === soundOf(otherWord) || isMistyping(word, otherWord))) {
    return `"${small.shown}" and "${large.shown}" are spelled nearly alike`;
  }
  if (namesClash(one, other)) return undefined;
  const [short, long] = one.words.length <= other.words.length ? [small, large] : [large, small];
  const isNickname =
    short.name.words.length + short.name.titles.length === 1 &&
    Math.min(short.name.words[0]!.length, long.name.words[0]!.length) > 2 &&
    givenNames.has(short.name.words[0]!) &&
    givenNamesAgree(short.name.words[0]!, long.name.words[0]!);
  return resemble(one, other) || isNickname ? `"${short.shown}" may be short for "${long.shown}"` : undefined;
}

function indexKeys(name: Name, aliases: Name[]): Set<string> {
  const keys = new Set([...name.words, soundOf(name.whole), `${name.words[0]!.slice(0, 3)}-`]);
  for (const { words } of aliases) for (const word of words) keys.add(word);
  return keys;
}

/** For each key, the largest parts that have it. */
class Namesakes {
  private readonly byKey = new Map<string, Entry[]>();

  add(entry: Entry): void {
    for (const key of entry.keys) {
      const earlier = this.byKey.get(key);
      if (!earlier) this.byKey.set(key, [entry]);
      else if (earlier.length < mostNamesakes) earlier.push(entry);
    }
  }

  of({ keys }: Entry): Entry[] {
    const found = new Set<Entry>();
    for (const key of keys) for (const entry of this.byKey.get(key) ?? []) found.add(entry);
    return [...found].sort((one, other) => one.rank - other.rank);
  }
}

/**
 * What an editor should look at among one scope's characters: likely duplicates of a main part, and main parts that
 * may be no one. The largest come first. A name may be suggested for several merges, the likeliest first.
 */
export function reviewCharacters(
  characters: readonly ReviewedCharacter[],
  isMain: (character: string) => boolean = () => true,
): Suggestion[] {
  const entries = characters
    .filter(({ walkOn, mergedInto }) => !walkOn && !mergedInto)
    .sort((one, other) => sizeOf(other) - sizeOf(one) || (one.character < other.character ? -1 : 1))
    .map((record, rank): Entry => {
      const shown = record.displayName ?? record.character;
      const [name, aliases] = [parseName(shown), record.aliases.map(parseName)];
      return { record, rank, shown, name, aliases, keys: indexKeys(name, aliases) };
    });
  const namesakes = new Namesakes();
  const found: Array<{ rank: number; suggestion: Suggestion }> = [];
  for (const entry of entries) {
    const { character, corrections } = entry.record;
    const larger = namesakes.of(entry).filter(({ record }) => isMain(character) || isMain(record.character));
    namesakes.add(entry);
    if (larger.length === 0 && !isMain(character)) continue;
    const doubt = reasonToHide(entry);
    if (doubt && isMain(character))
      found.push({ rank: entry.rank, suggestion: { type: "hide", character, reason: doubt } });
    // An editor who split it off has already said that it is someone else.
    if (doubt || corrections?.includes("split")) continue;
    for (const candidate of larger) {
      const [into, reason] = [candidate.record.character, reasonToMerge(entry, candidate)];
      if (reason)
        found.push({ rank: (entry.rank + candidate.rank) / 2, suggestion: { type: "merge", character, into, reason } });
    }
  }
  return found.sort((one, other) => one.rank - other.rank).map(({ suggestion }) => suggestion);
}
