import { isDescription } from "../names/labels.js";
import { ages } from "../../lexicon/titles.js";
import { fullestFirst } from "./surface-forms.js";
import { familyTitle, type Name, parseName } from "../names/name.js";
import type { Person } from "./person.js";
import type { PersonIndex } from "./person-index.js";
import type { AdjacentSpeakers } from "./script-names.js";

interface Speaker {
  label: string;
  name: Name;
  /** Its place among the labels, by first speech. */
  order: number;
  /** The labels that speak just before or after it. */
  partners: Set<string>;
}

/** Speakers who never answer each other are one as `HUGH LANG`, `HUGH`, `DR. LANG` and, after the first, `LANG`. */
function continues({ name: short, order, partners }: Speaker, { name: full, ...earlier }: Speaker): boolean {
  if (partners.has(earlier.label) || isDescription(full) || short.suffix !== full.suffix) return false;
  if (familyTitle(short) !== familyTitle(full)) return false;
  if (short.words.length > 1) return true;
  const [word] = short.words;
  const isGivenName = full.words.length > 1 && word === full.words[0];
  return isGivenName || (word === full.words.at(-1) && (earlier.order < order || full.words.length === 1));
}

/** The `HUGH` of `YOUNG HUGH`, `HUGH AS ROMEO` and `HUGH VOICE`, unless the two converse. */
function plainSpeaker({ label, partners }: Speaker, all: ReadonlyMap<string, Speaker>): Speaker | undefined {
  const [age, ...rest] = label.split(" ");
  const plain = ages.has(age!.toLowerCase()) ? rest.join(" ") : label.replace(/ AS .+|['’]? VOICE$/i, "");
  const other = plain === label ? undefined : all.get(plain);
  return other && !isDescription(other.name) && !partners.has(other.label) ? other : undefined;
}

/** Gives each label its person. Two labels are two people, unless the cast or a shortened cue says otherwise. */
export function addSpeakers(
  personIndex: PersonIndex,
  labels: string[],
  adjacent: AdjacentSpeakers,
): Map<string, Person> {
  const all = new Map(
    labels.map((label, order) => [label, { label, name: parseName(label), order, partners: new Set<string>() }]),
  );
  for (const [{ speaker }, beside] of adjacent) for (const label of beside) all.get(speaker!)?.partners.add(label);
  const speakerOf = new Map<Person, Speaker>();
  const people = new Map<string, Person>();
  for (const speaker of [...all.values()].sort(fullestFirst)) {
    if (plainSpeaker(speaker, all)) continue;
    const { label, name } = speaker;
    const excludes = (person: Person) => speakerOf.has(person) && !continues(speaker, speakerOf.get(person)!);
    const bearer = isDescription(name)
      ? personIndex.named(name)
      : personIndex.bearerOf(name, { excludes, favours: () => false, isOnlyBearer: () => false });
    const person = personIndex.add(name, label, bearer);
    // The short cue is the one that other episodes use.
    if (!person.label || name.words.length < speakerOf.get(person)!.name.words.length) person.label = label;
    person.personhood = Infinity;
    speakerOf.set(person, speaker);
    people.set(label, person);
  }
  // The shortest first, so that `OLD OLD HUGH` finds `OLD HUGH`.
  for (const speaker of [...all.values()].sort((one, other) => one.label.length - other.label.length)) {
    if (!people.has(speaker.label)) people.set(speaker.label, people.get(plainSpeaker(speaker, all)!.label)!);
  }
  return people;
}
