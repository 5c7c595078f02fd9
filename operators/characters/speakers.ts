import { isDescription } from "./labels.js";
import { fullestFirst } from "./name-forms.js";
import { familyTitle, type Name, parseName } from "./name.js";
import type { Person } from "./person.js";
import type { Roster } from "./roster.js";
import type { Neighbours } from "./script-names.js";

interface Speaker {
  label: string;
  name: Name;
  /** Its place among the labels, by first speech. */
  order: number;
  /** The labels that speak just before or after it. */
  partners: Set<string>;
}

/** `HUGH` is the `HUGH LANG` whom he never answers, and so is a `LANG` who takes over from him. */
function continues(short: Speaker, full: Speaker): boolean {
  const [word] = short.name.words;
  if (short.name.words.length > 1 || short.name.suffix !== full.name.suffix || isDescription(full.name)) return false;
  if (familyTitle(short.name) || familyTitle(full.name)) return false;
  const isGivenName = full.name.words.length > 1 && word === full.name.words[0];
  const isSurname = word === full.name.words.at(-1) && full.order < short.order;
  return (isGivenName || isSurname) && !short.partners.has(full.label);
}

/** Gives each label its person. Two labels are two people, unless the cast or a shortened cue says otherwise. */
export function addSpeakers(roster: Roster, labels: string[], neighbours: Neighbours): Map<string, Person> {
  const all = new Map(
    labels.map((label, order) => [label, { label, name: parseName(label), order, partners: new Set<string>() }]),
  );
  for (const [{ speaker }, beside] of neighbours) for (const label of beside) all.get(speaker!)?.partners.add(label);
  const speakerOf = new Map<Person, Speaker>();
  const people = new Map<string, Person>();
  for (const speaker of [...all.values()].sort(fullestFirst)) {
    const { label, name } = speaker;
    const excludes = (person: Person) => speakerOf.has(person) && !continues(speaker, speakerOf.get(person)!);
    const bearer = isDescription(name) ? roster.named(name) : roster.bearerOf(name, { excludes, favours: () => false });
    const person = roster.add(name, label, bearer);
    // The short cue is the one that other episodes use.
    if (!person.label || name.words.length < speakerOf.get(person)!.name.words.length) person.label = label;
    person.personhood = Infinity;
    speakerOf.set(person, speaker);
    people.set(label, person);
  }
  return people;
}
