import type { Appearance } from "../../schemas/records.js";
import { groupBy } from "../lists.js";
import type { Coreference } from "./coreference/coreference.js";
import { isBareAllusion, isIncidental } from "./incidental-names.js";
import { type Line, type Mention, nameOf, type Person } from "./mentions/person.js";
import { peopleShownIn } from "./presence.js";

/** Someone with no name is a character once the text has come back to them this often. */
const regularMentions = 3;

function isCharacter(person: Person): boolean {
  if (person.label) return true;
  const setting = person.latest?.line.passage.type;
  if (!person.isNamed) return person.mentions >= regularMentions && person.tuples.length > 1 && setting !== "speech";
  if (person.member || setting === "narration") return person.mentions > 0;
  // A script also names its authors, and its speakers drop names.
  return person.tuples.some(({ role }) => role !== "attribute") && (setting === "action" || person.mentions > 1);
}

function appearanceOf(person: Person, present: boolean): Appearance {
  const name = nameOf(person);
  return {
    name,
    aliases: [...new Set(person.names.map(({ spelling }) => spelling))].filter((alias) => alias !== name),
    gender: person.member?.gender ?? null,
    age: person.member?.age ?? null,
    textGender: person.textGender,
    inCast: person.member !== null,
    speaks: person.label !== null,
    present,
    mentions: person.mentions,
    tuples: person.tuples,
  };
}

function namingsIn(lines: Line[]): Map<Person | null, Mention[]> {
  const namings: Mention[] = [];
  for (const { passage, mentions } of lines) {
    if (passage.type === "narration")
      for (const mention of mentions) if (mention?.kind === "name") namings.push(mention);
  }
  return groupBy(namings, ({ person }) => person);
}

/**
 * The most mentioned come first. A name is a key, so of two men called "the man" only that one is kept.
 * `isEpisode` says whether the document is part of a series, whose other documents may know those it only alludes to.
 */
export function appearancesOf({ people, lines }: Coreference, isEpisode: boolean): Appearance[] {
  const shown = peopleShownIn(lines);
  const namings = namingsIn(lines);
  // A work's own cast lists those who are in it. An episode may have been given that of its whole series.
  const isPresent = (person: Person) =>
    person.label !== null || shown.has(person) || (person.member !== null && !isEpisode);
  const isOnlyNamed = (person: Person) => {
    const own = namings.get(person);
    if (person.label || person.member || own?.length !== person.namings) return false;
    return isIncidental(person, own) || (!isEpisode && !isPresent(person) && isBareAllusion(person, own));
  };
  const characters = people.filter((person) => isCharacter(person) && !isOnlyNamed(person));
  const rank = (person: Person) => (person.label ? 0 : 1);
  const byName = new Map<string, Appearance>();
  for (const person of characters.sort((a, b) => rank(a) - rank(b) || b.mentions - a.mentions)) {
    const appearance = appearanceOf(person, isPresent(person));
    if (!byName.has(appearance.name)) byName.set(appearance.name, appearance);
  }
  return [...byName.values()].sort((one, other) => other.mentions - one.mentions);
}
