import type { Appearance } from "../../schemas/records.js";
import type { Coreference } from "./coreference/coreference.js";
import { nameOf, type Person } from "./mentions/person.js";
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

/** The most mentioned come first. A name is a key, so of two men called "the man" only that one is kept. */
export function appearancesOf({ people, lines }: Coreference): Appearance[] {
  const shown = peopleShownIn(lines);
  const byName = new Map<string, Appearance>();
  const rank = (person: Person) => (person.label ? 0 : 1);
  for (const person of people.filter(isCharacter).sort((a, b) => rank(a) - rank(b) || b.mentions - a.mentions)) {
    const appearance = appearanceOf(person, person.label !== null || shown.has(person));
    if (!byName.has(appearance.name)) byName.set(appearance.name, appearance);
  }
  return [...byName.values()].sort((one, other) => other.mentions - one.mentions);
}
