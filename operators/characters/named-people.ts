import type { CastMember } from "../../schemas/records.js";
import { firstConjunct, isPlural } from "../tuples/tree.js";
import { predicateNoun } from "./appositions.js";
import { linkLeftovers } from "./cast-leftovers.js";
import type { Credits } from "./credits.js";
import { isDescription } from "./labels.js";
import { personNouns } from "./lexicon/person-nouns.js";
import { gendersClash } from "./lexicon/word-lists.js";
import { type Form, formsIn, fullestFirst } from "./name-forms.js";
import { namesOfMember, parseName } from "./name.js";
import { genderEvidence, type Line, type Mention, type Person } from "./person.js";
import { namesThing, personhood } from "./personhood.js";
import { boundPronounGender } from "./pronouns.js";
import { Roster } from "./roster.js";
import { ScriptNames } from "./script-names.js";

export interface Known {
  cast: CastMember[];
  /** The speakers' labels, in a script. */
  speakers: string[];
  credits: Credits;
}

function addSpeakers(roster: Roster, labels: string[]): Map<string, Person> {
  const speakers = new Map<string, Person>();
  for (const { label, name } of labels.map((label) => ({ label, name: parseName(label) })).sort(fullestFirst)) {
    // Two labels are two people, unless the cast gives both to one.
    const bearer = isDescription(name) ? roster.named(name) : roster.bearerOf(name, (person) => !person.label);
    const person = roster.add(name, label, bearer);
    person.label ??= label;
    person.personhood = Infinity;
    speakers.set(label, person);
  }
  return speakers;
}

function attach({ mentions }: Form, person: Person, credits: Credits): void {
  person.namings += mentions.length;
  for (const mention of mentions) {
    const { head, line, last, nouns } = mention;
    mention.person = person;
    line.mentions[head.index] = mention;
    for (const noun of [...nouns, predicateNoun(head)]) {
      if (noun && !isPlural(noun)) person.suggestGender(personNouns.get(noun.lower), genderEvidence.noun);
    }
    person.suggestGender(credits.get(line.tokens[last]!.end), genderEvidence.actor);
    if (firstConjunct(head) === head) person.suggestGender(boundPronounGender(head), genderEvidence.boundPronoun);
  }
}

function personhoodOf({ name, mentions }: Form, bareMentions: Map<string, Mention[]>, credits: Credits): number {
  const own = personhood(name, mentions, credits);
  if (name.words.length === 1 || namesThing(name)) return own;
  // "Vin Tanner" is introduced once, and it is "Vin" that acts like a person.
  const short = bareMentions.get(name.words[0]!) ?? bareMentions.get(name.words.at(-1)!);
  return own + (short ? Math.max(0, Math.min(0.5, personhood(name, short, credits))) : 0);
}

/** Who bears a name in prose: someone known, `null` for someone new, or `undefined` when it is no person's. */
function bearerInProse({ name, sameAs }: Form, score: number, roster: Roster): Person | null | undefined {
  // "Gordon" is the Jim Gordon already found on less proof than someone new would need.
  const mayBeKnown = score > (name.words.length > 1 ? -0.2 : -1);
  const known = (mayBeKnown ? roster.bearerOf(name) : roster.named(name)) ?? sameAs?.person;
  return known ?? (score > 0 ? null : undefined);
}

function bearerInScript(form: Form, score: number, roster: Roster, script: ScriptNames): Person | null | undefined {
  const { name, mentions } = form;
  const isPlausible = script.looksLikeName(form);
  const isStray = !isPlausible && name.words.length > 1 && mentions.length === 1;
  const known = isStray ? roster.named(name) : bearerInProse(form, score, roster);
  const isRelative = known?.label && name.titleGender && script.isNeverAnsweredBy(form, known.label);
  if (known && (!isRelative || known === roster.named(name))) return known;
  const label = isRelative ? script.answeringLabel(form, [form]) : script.answeringLabel(form);
  const answerer = label === undefined || score < 0 ? undefined : roster.named(parseName(label));
  if (answerer && !gendersClash(name.gender, answerer.textGender)) return answerer;
  return isPlausible && !isRelative && score > 0.7 ? null : undefined;
}

/** Finds the names of people in `lines`, decides which are one person, and marks each mention. */
export function findNamedPeople(lines: Line[], { cast, speakers: labels, credits }: Known) {
  const forms = formsIn(lines, [...cast.flatMap(namesOfMember), ...labels.map(parseName)]);
  const bare = forms.filter(({ name }) => name.words.length === 1 && name.titles.length === 0);
  const bareMentions = new Map(bare.map(({ name, mentions }) => [name.words[0]!, mentions]));
  const roster = new Roster(cast, new Set(bareMentions.keys()));
  const speakers = addSpeakers(roster, labels);
  const script = labels.length > 0 ? new ScriptNames(lines, forms) : null;

  for (const form of forms) {
    const score = personhoodOf(form, bareMentions, credits);
    const bearer = script ? bearerInScript(form, score, roster, script) : bearerInProse(form, score, roster);
    if (bearer === undefined) continue;
    const person = roster.add(form.name, form.spelling, bearer ?? undefined);
    person.personhood = Math.max(person.personhood, score);
    attach(form, person, credits);
  }
  linkLeftovers(roster);
  return { roster, speakers };
}
