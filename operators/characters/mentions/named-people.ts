import type { CastMember } from "../../../schemas/records.js";
import { firstConjunct, isPlural } from "../../tuples/tree.js";
import { predicateNoun } from "./appositions.js";
import { linkLeftovers } from "./cast-leftovers.js";
import type { Credits } from "./credits.js";
import { personNouns } from "../lexicon/person-nouns.js";
import { gendersClash } from "../lexicon/word-lists.js";
import { cluesInProse } from "./name-clues.js";
import { type Form, formsIn } from "../names/name-forms.js";
import { isLong, namesOfMember, parseName } from "../names/name.js";
import { genderEvidence, type Line, type Mention, type Person } from "./person.js";
import { namesThing, personhood } from "./personhood.js";
import { boundPronounGender } from "../coreference/pronouns.js";
import { type Clues, Roster } from "./roster.js";
import { type Neighbours, ScriptNames } from "../names/script-names.js";
import { addSpeakers } from "../names/speakers.js";

export interface Known {
  cast: CastMember[];
  /** The speakers' labels, in a script. */
  speakers: string[];
  credits: Credits;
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
function bearerInProse({ name, sameAs }: Form, score: number, roster: Roster, clues: Clues): Person | null | undefined {
  // "Gordon" is the Jim Gordon already found on less proof than someone new would need.
  const mayBeKnown = score > (name.words.length > 1 ? -0.2 : -1);
  const known = (mayBeKnown ? roster.bearerOf(name, clues) : roster.named(name)) ?? sameAs?.person;
  return known ?? (score > 0 ? null : undefined);
}

function bearerInScript(form: Form, score: number, roster: Roster, script: ScriptNames): Person | null | undefined {
  const { name, mentions } = form;
  // A list of credits reads as one long name.
  if (name.words.length > 3 && mentions.length === 1) return roster.named(name);
  const isPlausible = script.looksLikeName(form);
  const isStray = !isPlausible && name.words.length > 1 && mentions.length === 1;
  const known = isStray ? roster.named(name) : bearerInProse(form, score, roster, script.cluesTo(form));
  if (known) return known;
  const label = score < 0 ? undefined : script.answeringLabel(form);
  const answerer = label === undefined ? undefined : roster.named(parseName(label));
  if (answerer && !gendersClash(name.gender, answerer.textGender)) return answerer;
  return isPlausible && score > 0.7 ? null : undefined;
}

/** Finds the names of people in `lines`, decides which are one person, and marks each mention. */
export function findNamedPeople(lines: Line[], neighbours: Neighbours, { cast, speakers: labels, credits }: Known) {
  const labelNames = labels.map(parseName);
  const forms = formsIn(lines, [...cast.flatMap(namesOfMember), ...labelNames]);
  const bare = forms.filter(({ name }) => !isLong(name));
  const bareMentions = new Map(bare.map(({ name, mentions }) => [name.words[0]!, mentions]));
  const roster = new Roster(cast, new Set(bareMentions.keys()));
  const speakers = addSpeakers(roster, labels, neighbours);
  const script = labels.length > 0 ? new ScriptNames(neighbours, forms, labelNames) : null;

  for (const form of script?.surestFirst ?? forms) {
    const score = personhoodOf(form, bareMentions, credits);
    const bearer = script
      ? bearerInScript(form, score, roster, script)
      : bearerInProse(form, score, roster, cluesInProse(form, credits));
    if (bearer === undefined) continue;
    const person = roster.add(form.name, form.spelling, bearer ?? undefined);
    person.personhood = Math.max(person.personhood, score);
    attach(form, person, credits);
  }
  linkLeftovers(roster);
  return { roster, speakers };
}
