import { gendersClash } from "../../lexicon/word-lists.js";
import { familyTitle, type Name, nearlyEqual } from "../names/name.js";
import type { PersonIndex } from "./person-index.js";

const mostUnmatched = 100;

/** Romanised names vary most in their vowels: Abhijit and Abhijeet. */
const consonants = (word: string) => word[0] + word.slice(1).replace(/[aeiouhy]/g, "");

const sameWords = (one: Name, other: Name) => one.words.toSorted().join() === other.words.toSorted().join();

function looselyMatches(name: Name, listed: Name): boolean {
  const [first, listedFirst, listedLast] = [name.words[0]!, listed.words[0]!, listed.words.at(-1)!];
  // A surname spelled the same way was already refused, as a relative's.
  if (name.words.length === 1 && first !== listedLast && nearlyEqual(first, listedLast)) return true;
  if (familyTitle(name) || familyTitle(listed)) return false;
  const sharesSurname = name.words.length > 1 && name.words.at(-1) === listedLast;
  if (sharesSurname && (consonants(first) === consonants(listedFirst) || listedFirst.startsWith(first.slice(0, 4)))) {
    return true;
  }
  return nearlyEqual(first, listedFirst) || sameWords(name, listed);
}

/** Gives a cast member whom the text never names to the one person whose first name is theirs, or nearly. */
export function linkUnmatchedCast(personIndex: PersonIndex): void {
  const unlisted = personIndex.people.filter(({ member }) => !member).slice(0, mostUnmatched);
  for (const absent of personIndex.people.filter(({ names }) => names.length === 0).slice(0, mostUnmatched)) {
    const listedNames = personIndex.namesOf(absent);
    const [only, second] = unlisted.filter(
      (person) =>
        !person.member &&
        !gendersClash(person.textGender, absent.castGender) &&
        person.names.some(({ name }) => listedNames.some((listed) => looselyMatches(name, listed))),
    );
    if (only && !second) [only.member, absent.member] = [absent.member, null];
  }
}
