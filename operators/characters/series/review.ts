import type { Character } from "../../../schemas/records.js";
import { givenNames } from "../../lexicon/given-names.js";
import { places } from "../../lexicon/places.js";
import { genderOf, gendersClash } from "../../lexicon/word-lists.js";
import { groupBy } from "../../lists.js";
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
  shown: string;
  name: Name;
  aliases: Name[];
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

const indexKeys = ({ name, aliases }: Entry) =>
  new Set([...[name, ...aliases].flatMap(({ words }) => words), soundOf(name.whole), `${name.words[0]!.slice(0, 3)}-`]);

/**
 * What an editor should look at among one scope's characters: likely duplicates, and names that may be no one's. The
 * largest parts come first. `meet` says whether two keys are known to deal with each other, and so are two people.
 */
export function reviewCharacters(
  characters: readonly ReviewedCharacter[],
  meet: (one: string, other: string) => boolean = () => false,
): Suggestion[] {
  const entries = characters
    .filter(({ walkOn, mergedInto }) => !walkOn && !mergedInto)
    .sort((one, other) => sizeOf(other) - sizeOf(one) || (one.character < other.character ? -1 : 1))
    .map((record, rank) => {
      const shown = record.displayName ?? record.character;
      return { record, rank, shown, name: parseName(shown), aliases: record.aliases.map(parseName) };
    });
  const index = groupBy(
    entries.flatMap((entry) => [...indexKeys(entry)].map((key) => ({ key, entry }))),
    ({ key }) => key,
  );
  const found: Array<{ rank: number; suggestion: Suggestion }> = [];
  for (const entry of entries) {
    const { character, corrections } = entry.record;
    const doubt = reasonToHide(entry);
    if (doubt) found.push({ rank: entry.rank, suggestion: { type: "hide", character, reason: doubt } });
    // An editor who split it off has already said that it is someone else.
    if (doubt || corrections?.includes("split")) continue;
    const namesakes = [...indexKeys(entry)].flatMap((key) => index.get(key)!.slice(0, mostNamesakes));
    const larger = [...new Set(namesakes.map((each) => each.entry))].filter(({ rank }) => rank < entry.rank);
    for (const candidate of larger.sort((one, other) => one.rank - other.rank)) {
      const into = candidate.record.character;
      const reason = reasonToMerge(entry, candidate);
      if (!reason || meet(character, into)) continue;
      found.push({ rank: (entry.rank + candidate.rank) / 2, suggestion: { type: "merge", character, into, reason } });
      break;
    }
  }
  return found.sort((one, other) => one.rank - other.rank).map(({ suggestion }) => suggestion);
}
