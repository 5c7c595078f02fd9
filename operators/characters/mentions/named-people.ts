import type { CastMember } from "../../../schemas/records.js";
import { firstConjunct, isPlural, isSubject, type Token } from "../../tuples/tree.js";
import { predicateNoun } from "./appositions.js";
import { linkUnmatchedCast } from "./unmatched-cast.js";
import type { Credits } from "./credits.js";
import { personNouns } from "../../lexicon/person-nouns.js";
import { type Gender, gendersClash } from "../../lexicon/word-lists.js";
import { constraintsInProse, Families } from "./link-constraints.js";
import { type SurfaceForm, formsIn } from "./surface-forms.js";
import { isLong, namesOfMember, parseName } from "../names/name.js";
import { genderEvidence, type Line, type Mention, type Person } from "./person.js";
import { namesThing, personhood } from "./personhood.js";
import { pronounGenders } from "../../lexicon/pronouns.js";
import { type LinkConstraints, PersonIndex } from "./person-index.js";
import { type AdjacentSpeakers, ScriptNames } from "./script-names.js";
import { addSpeakers } from "./speakers.js";

export interface KnownNames {
  cast: CastMember[];
  /** The speakers' labels, in a script. */
  speakers: string[];
  credits: Credits;
}

/** The gender of the pronoun in "Ana packs her bag" and "Ana hides herself", which is most often the subject's own. */
function boundPronounGender(subject: Token): Gender | null | undefined {
  if (!isSubject(subject)) return null;
  for (const argument of subject.parent!.children) {
    if (argument.index < subject.index) continue;
    if (argument.lower.endsWith("self")) return pronounGenders.get(argument.lower);
    if (argument.tag === "PROPN" && argument !== subject) return null;
    const possessive = argument.children.find(({ relation }) => relation === "nmod:poss");
    if (possessive) return pronounGenders.get(possessive.lower);
  }
  return null;
}

/** In "Robin leaves town. She…", there is no one else for the pronoun to mean. */
function followingPronounGender(
  { head, line, first, last, nouns }: Mention,
  next: Line | undefined,
): Gender | null | undefined {
  if (!isSubject(head) || next?.passage !== line.passage) return null;
  const isSomeoneElse = (token: Token) =>
    (token.index < first || token.index > last) &&
    !nouns.includes(token) &&
    (pronounGenders.has(token.lower) ? token.relation !== "nmod:poss" : token.person > 0.5 && token.tag !== "PRON");
  const pronoun = next.tokens.find(isSubject);
  return pronoun && !line.tokens.some(isSomeoneElse) ? pronounGenders.get(pronoun.lower) : null;
}

function attach({ mentions }: SurfaceForm, person: Person, credits: Credits, lines: Line[]): void {
  person.namings += mentions.length;
  for (const mention of mentions) {
    const { head, line, last, nouns } = mention;
    mention.person = person;
    line.mentions[head.index] = mention;
    for (const noun of [...nouns, predicateNoun(head)]) {
      if (noun && !isPlural(noun)) person.suggestGender(personNouns.get(noun.lower), genderEvidence.noun);
    }
    person.isCredited ||= credits.has(line.tokens[last]!.end);
    person.suggestGender(credits.get(line.tokens[last]!.end), genderEvidence.actor);
    person.suggestGender(followingPronounGender(mention, lines[line.index + 1]), genderEvidence.boundPronoun);
    if (firstConjunct(head) === head) person.suggestGender(boundPronounGender(head), genderEvidence.boundPronoun);
  }
}

function personhoodOf({ name, mentions }: SurfaceForm, bareMentions: Map<string, Mention[]>, credits: Credits): number {
  const own = personhood(name, mentions, credits);
  if (name.words.length === 1 || namesThing(name)) return own;
  // "Vin Tanner" is introduced once, and it is "Vin" that acts like a person.
  const short = bareMentions.get(name.words[0]!) ?? bareMentions.get(name.words.at(-1)!);
  return own + (short ? Math.max(0, Math.min(0.5, personhood(name, short, credits))) : 0);
}

/** Who bears a name in prose: someone known, `null` for someone new, or `undefined` when it is no person's. */
function bearerInProse(
  { name, sameAs }: SurfaceForm,
  score: number,
  personIndex: PersonIndex,
  constraints: LinkConstraints,
): Person | null | undefined {
  // "Gordon" is the Jim Gordon already found on less proof than someone new would need.
  const mayBeKnown = score > (name.words.length > 1 ? -0.2 : -1);
  const known = (mayBeKnown ? personIndex.bearerOf(name, constraints) : personIndex.named(name)) ?? sameAs?.person;
  return known ?? (score > 0 ? null : undefined);
}

function bearerInScript(
  form: SurfaceForm,
  score: number,
  personIndex: PersonIndex,
  script: ScriptNames,
): Person | null | undefined {
  const { name, mentions } = form;
  // A list of credits reads as one long name.
  if (name.words.length > 3 && mentions.length === 1) return personIndex.named(name);
  const isPlausible = script.looksLikeName(form);
  const isStray = !isPlausible && name.words.length > 1 && mentions.length === 1;
  const known = isStray ? personIndex.named(name) : bearerInProse(form, score, personIndex, script.constraintsOn(form));
  if (known) return known;
  const label = score < 0 ? undefined : script.answeringLabel(form);
  const answerer = label === undefined ? undefined : personIndex.named(parseName(label));
  if (answerer && !gendersClash(name.gender, answerer.textGender)) return answerer;
  return isPlausible && score > 0.7 ? null : undefined;
}

/** Finds the names of people in `lines`, decides which are one person, and marks each mention. */
export function findNamedPeople(
  lines: Line[],
  adjacent: AdjacentSpeakers,
  { cast, speakers: labels, credits }: KnownNames,
) {
  const labelNames = labels.map(parseName);
  const forms = formsIn(lines, [...cast.flatMap(namesOfMember), ...labelNames]);
  const bare = forms.filter(({ name }) => !isLong(name));
  const bareMentions = new Map(bare.map(({ name, mentions }) => [name.words[0]!, mentions]));
  const personIndex = new PersonIndex(cast, new Set(bareMentions.keys()));
  const speakers = addSpeakers(personIndex, labels, adjacent);
  const script = labels.length > 0 ? new ScriptNames(adjacent, forms, labelNames, lines) : null;
  const families = new Families(forms, lines);

  for (const form of script?.surestFirst ?? forms) {
    const score = personhoodOf(form, bareMentions, credits);
    const bearer = script
      ? bearerInScript(form, score, personIndex, script)
      : bearerInProse(form, score, personIndex, constraintsInProse(form, credits, families));
    if (bearer === undefined) continue;
    const isGarbled = bearer?.label && script!.hasStrayWord(form);
    const person = isGarbled ? bearer : personIndex.add(form.name, form.spelling, bearer ?? undefined);
    person.personhood = Math.max(person.personhood, score);
    attach(form, person, credits, lines);
  }
  linkUnmatchedCast(personIndex);
  return { personIndex, speakers };
}
