import { givenNames } from "../../lexicon/given-names.js";
import { gendersClash } from "../../lexicon/word-lists.js";
import { type Name, namesClash, shortens } from "../names/name.js";
import { genderIn, nameSpelled, type Occurrence } from "./occurrences.js";

/** In more documents than this, a name is a regular's, whatever else a few of them call it. */
const mostGuestDocuments = 4;

/** The name in one document that says most about who is meant by `main`. */
const fullNameIn = ({ appearance }: Occurrence, main: Name) =>
  appearance.aliases.map(nameSpelled).find((alias) => alias.words.length > 1 && shortens(main, alias));

/** Parts the guests who share a name: the `PARKER` who is Jennifer Parker from the one who is "he". */
export function namesakesAmong(occurrences: Occurrence[]): Occurrence[][] {
  if (occurrences.length === 0) return [];
  if (occurrences.length === 1 || occurrences.length > mostGuestDocuments) return [occurrences];
  const main = nameSpelled(occurrences[0]!.appearance.name);
  if (main.words.length > 1) return [occurrences];
  const differ = (one: Occurrence, other: Occurrence) => {
    if (one.source.work === other.source.work) return false;
    const [full, otherFull] = [fullNameIn(one, main), fullNameIn(other, main)];
    if (full && otherFull)
      return namesClash(full, otherFull) && givenNames.has(full.words[0]!) && givenNames.has(otherFull.words[0]!);
    // Pronouns alone are too often wrong, so one of the two must have a name that tells.
    const isTold = [one, other].some(({ appearance }) =>
      appearance.aliases.map(nameSpelled).some((alias) => alias.key !== main.key && alias.gender !== null),
    );
    return isTold && gendersClash(genderIn(one), genderIn(other));
  };
  const people: Occurrence[][] = [];
  for (const occurrence of occurrences) {
    const same = people.findLast((person) => !person.some((other) => differ(occurrence, other)));
    if (!same?.push(occurrence)) people.push([occurrence]);
  }
  return people;
}
