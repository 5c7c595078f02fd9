import type { CastMember } from "../../../schemas/records.js";
import { formalNames } from "../../lexicon/diminutives.js";
import { givenNames } from "../../lexicon/given-names.js";
import { familyTitles, particles, suffixes, titleOpeners, titles, usualTitle } from "../../lexicon/titles.js";
import { type Gender, gendersClash } from "../../lexicon/word-lists.js";

/** A name taken apart, free of letter case, accents and punctuation. */
export interface Name {
  titles: string[];
  /** Never empty. A name that is only a title, such as "The Captain", has that as its word. */
  words: string[];
  /** The words run together. */
  whole: string;
  /** What sets a namesake apart: "jr", "iii" or a number. */
  suffix: string;
  /** Equal for two spellings of one name, such as `DR LAFORGE` and "Doctor La Forge". */
  key: string;
  /** What a title says for certain. */
  titleGender: Gender | null;
  /** What a title says, or else what the given name suggests. */
  gender: Gender | null;
}

/** Lower case without accents. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  return /[^ -~]/.test(lower) ? lower.normalize("NFKD").replace(/\p{M}/gu, "") : lower;
}

function joinParticles(words: string[]): string[] {
  const joined: string[] = [];
  let prefix = "";
  words.forEach((word, index) => {
    const isGivenName = index === 0 && givenNames.has(word);
    if (particles.has(word) && !isGivenName && index < words.length - 1) prefix += word;
    else {
      joined.push(prefix + word);
      prefix = "";
    }
  });
  return joined;
}

export function parseName(text: string): Name {
  const parts = fold(text)
    .replace(/['’-]/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [text];
  if (parts.length > 1 && parts[0] === "the") parts.shift();
  const last = parts.at(-1)!;
  const hasSuffix = parts.length > 1 && (suffixes.has(last) || /^\d+$/.test(last));
  const suffix = hasSuffix ? parts.pop()!.replace(/^([js])[ue]nior$/, "$1r") : "";
  let titleCount = 0;
  while (titleCount < parts.length - 1 && titles.has(parts[titleCount]!)) titleCount++;
  while (titleOpeners.has(parts[titleCount - 1] ?? "")) titleCount--;
  const held = parts.slice(0, titleCount).map(usualTitle);
  const words = joinParticles(parts.slice(titleCount));
  const titleGender = held.map((title) => titles.get(title)).find(Boolean) ?? null;
  // After a title, a single word is a surname, whatever else it looks like.
  const givenGender = words.length > 1 || titleCount === 0 ? (givenNames.get(words[0]!) ?? null) : null;
  const whole = words.join("");
  const key = [...held, whole, suffix].join(" ");
  return { titles: held, words, whole, suffix, key, titleGender, gender: titleGender ?? givenGender };
}

/** Takes the words up to the last that `isTitle` for titles too, and keeps the key. */
export function withTitlesUpTo(name: Name, isTitle: (word: string) => boolean): Name {
  const start = 1 + name.words.findLastIndex((word, index) => index < name.words.length - 1 && isTitle(word));
  if (start === 0) return name;
  const words = name.words.slice(start);
  return { ...name, titles: [...name.titles, ...name.words.slice(0, start)], words, whole: words.join("") };
}

/** Whether two given names can be one person's: Jim and James, Chris and Christopher, J and John. */
export function givenNamesAgree(one: string, other: string): boolean {
  const [shorter, longer] = one.length <= other.length ? [one, other] : [other, one];
  if (shorter.length !== 2 && longer.startsWith(shorter)) return true;
  // Romanised names gain and lose letters: Sankar and Shankar.
  if (shorter.length < longer.length && nearlyEqual(one, other) && !(givenNames.has(one) && givenNames.has(other)))
    return true;
  if (shorter.length >= 4 && (one[0] === other[0] || /^[ckpf]/.test(one)) && soundOf(one) === soundOf(other))
    return true;
  // A name that its author respelled keeps the short forms of the real one.
  const isRespelling = (word: string, short: string) =>
    !givenNames.has(word) && formalNames(short).some((formal) => formal !== short && nearlyEqual(formal, word));
  if (isRespelling(one, other) || isRespelling(other, one)) return true;
  return formalNames(one).some((formal) => formalNames(other).includes(formal));
}

/** Equal for the spellings of a name that are said alike: Leslie and Lesley, Sara and Sarah, Phillip and Filip. */
export const soundOf = (word: string): string =>
  word
    .replace(/(?<=[^aeiou])(ie|ey|ee|eigh)$|y/g, "i")
    .replace(/ph/g, "f")
    .replace(/c(?![eih])/g, "k")
    .replace(/(?<=[aeiou])h$/, "")
    .replace(/([^aeiou])\1/g, "$1");

/** Whether one key was missed, added or mistaken, or two were swapped. */
export function isMistyping(one: string, other: string): boolean {
  if (one === other || Math.max(one.length, other.length) < 6) return false;
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const swapped = one.slice(0, same) + (one[same + 1] ?? "") + (one[same] ?? "") + one.slice(same + 2);
  return nearlyEqual(one, other) || swapped === other;
}

/** Whether two spellings differ by one letter, as a cast list and a summary often do. */
export function nearlyEqual(one: string, other: string): boolean {
  if (Math.min(one.length, other.length) < 5 || Math.abs(one.length - other.length) > 1) return one === other;
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const rest = Math.max(one.length, other.length) - same - 1;
  return same > 0 && (rest <= 0 || one.slice(-rest) === other.slice(-rest));
}

/** Whether a name is more than one bare word. */
export const isLong = ({ titles, words }: Name): boolean => titles.length + words.length > 1;

export const familyTitle = (name: Name): string | undefined => name.titles.find((title) => familyTitles.has(title));

// A single word may be a surname, so it says nothing firm about gender.
const firmGender = (name: Name) => (name.words.length > 1 ? name.gender : name.titleGender);

/** Whether two names must be two people: Mr. and Mrs. Lane, Lois and Lucy Lane, Sr. and Jr. */
export function namesClash(one: Name, other: Name): boolean {
  if (one.suffix && other.suffix && one.suffix !== other.suffix) return true;
  if (one.words.length > 1 && other.words.length > 1) {
    return gendersClash(one.titleGender, other.titleGender) || !resemble(one, other);
  }
  // Colin is not Mrs. Colin Diamond.
  const sharesGivenName = one.words[0] === other.words[0] && one.words.length !== other.words.length;
  const genderOf = sharesGivenName ? ({ gender }: Name) => gender : firmGender;
  if (gendersClash(genderOf(one), genderOf(other))) return true;
  // Mrs. Lane is not Miss Lane, and is more often Dr. Lane's wife than Dr. Lane.
  const isOtherWoman = (woman: Name, { titles: held }: Name) =>
    /^(mrs|miss)$/.test(woman.titles[0] ?? "") &&
    held.length > 0 &&
    held[0] !== "ms" &&
    !held.includes(woman.titles[0]!);
  return isOtherWoman(one, other) || isOtherWoman(other, one);
}

/** Whether every word of `short` is in `full`, in order. */
export function shortens(short: Name, full: Name): boolean {
  if (short.whole === full.whole) return true;
  if (short.words.length === 1) return full.words.includes(short.words[0]!);
  let next = 0;
  return short.words.every((word, index) => {
    const isGiven = index < short.words.length - 1;
    while (next < full.words.length) {
      const candidate = full.words[next++]!;
      if (candidate === word || (isGiven && next < full.words.length && givenNamesAgree(word, candidate))) return true;
    }
    return false;
  });
}

export const resemble = (one: Name, other: Name): boolean => shortens(one, other) || shortens(other, one);

/** A full name's spelling without its titles. Mrs. Colin Diamond and Dr. Voss need theirs. */
export function withoutTitles(name: Name, spelling: string): string {
  if (name.words.length === 1 || /^(of|in|at)$/.test(name.words[0]!) || familyTitle(name) === "mrs") return spelling;
  const parts = spelling.split(" ");
  return (
    parts.slice(name.titles.length + (name.titles.length > 0 && /^the$/i.test(parts[0]!) ? 1 : 0)).join(" ") || spelling
  );
}

const nickname = /(?<=^|\s)["“'‘(]+([^"“”()]+?)["”'’)]+(?=\s|$)/;

/** The Beth Jordan of "FBI Agent Beth Jordan". */
function afterInnerTitle({ words }: Name): Name[] {
  const inner = words.findIndex((word, index) => index > 0 && index < words.length - 1 && titles.has(word));
  return inner < 0 || givenNames.has(words[0]!) ? [] : [parseName(words.slice(inner).join(" "))];
}

/** Every name in a cast entry. "Ada 'Sparks' Reyes / The Voice" holds Ada Reyes, Sparks Reyes and The Voice. */
export function namesOfMember({ name, aliases }: Pick<CastMember, "name" | "aliases">): Name[] {
  const spellings = [name, ...aliases].flatMap((whole) => [
    ...whole.split(/\s*\/\s*|\s+a\.?k\.?a\.?\s+/i).flatMap((part) => {
      const found = nickname.exec(part);
      if (!found) return [part];
      const after = part.slice(found.index + found[0].length);
      return [part.slice(0, found.index) + after, found[1] + after];
    }),
    whole,
  ]);
  const names = [...new Set(spellings)].filter((spelling) => spelling.trim()).map(parseName);
  return [...names, ...names.flatMap(afterInnerTitle)];
}
