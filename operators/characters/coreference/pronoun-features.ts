import { interned } from "../../interned.js";
import { subjectOf } from "../../tuples/subjects.js";
import { childOf, firstConjunct, isSubject, prepositionOf, type Token } from "../../tuples/tree.js";
import { type Gender, wordSet } from "../../lexicon/word-lists.js";
import type { Line, Mention, Person } from "../mentions/person.js";
import type { Candidate } from "./pronouns.js";

/** The log odds that a person has a pronoun's gender. A cast's word counts for more than the text's. */
function agreement(person: Person, gender: Gender | null): number {
  if (!gender) return 0;
  const { castGender } = person;
  if (castGender) return castGender === gender ? 10 : -10;
  return gender === "F" ? person.genderOdds : -person.genderOdds;
}

/** Past this much evidence for the other gender, a person is not considered at all. */
const ruledOut = -5;

/** A feature for each band of a quantity: `banded("age", [1, 5])` gives "age<1", "age<5" or "age+". */
function banded(name: string, bounds: number[]): (value: number) => string {
  const features = [...bounds.map((bound) => `${name}<${bound}`), `${name}+`].map(interned);
  return (value) => {
    let band = 0;
    while (band < bounds.length && value >= bounds[band]!) band++;
    return features[band]!;
  };
}

const genderBand = banded("gender", [-2, -0.4, 0.4, 2, 4]);
const sentencesBand = banded("sentences", [1, 2, 3, 5, 9]);
const subjectBand = banded("sentencesSinceSubject", [1, 2, 3, 6]);
const wordsBand = banded("words", [3, 6, 12, 24]);
const rankBand = banded("rank", [1, 2, 3, 5]);
const mentionsBand = banded("mentions", [2, 3, 6, 15]);
const namingsBand = banded("namings", [2, 3, 6, 12]);
const personhoodBand = banded("personhood", [0.4, 0.9, 1.5]);
const narratedBand = banded("sentencesSinceNarrated", [1, 2, 4, 8]);
const subjectRankBand = banded("subjectRank", [1, 2]);

const latestKinds = { name: "latestIsName", noun: "latestIsNoun", pronoun: "latestIsPronoun" };

/** A noun in apposition stands where its name does, and a conjunct where the first one does. */
function phraseOf(token: Token): Token {
  return firstConjunct(token.relation === "appos" && token.parent ? token.parent : token);
}

function positionOf(token: Token): string {
  const phrase = phraseOf(token);
  if (isSubject(phrase)) return firstConjunct(phrase.parent!).parent ? "latestIsSubject" : "latestIsMainSubject";
  if (phrase.relation === "obj" || phrase.relation === "iobj") return "latestIsObject";
  if (phrase.relation === "nmod:poss") return "latestIsPossessor";
  return phrase.relation === "nmod" ? "latestIsModifier" : "latestIsOther";
}

const isPredicate = (token: Token) => token.tag === "VERB" || !token.parent || childOf(token, "cop") !== undefined;

function predicateAbove(token: Token): Token | null {
  let above = token.parent;
  while (above && !isPredicate(above)) above = above.parent;
  return above;
}

/** Marks someone whom grammar rules out: "Bo hits him" is not Bo, and "his brother" is not the brother's own. */
const impossible = "impossible";
/** "Ana takes Bo with her" needs no reflexive. */
const nearness = wordSet("with behind around about before beside near beneath below above under over upon inside");

/** What the same subject has just acted on: the sailor of "loves a sailor and plans to marry him". */
function earlierObject(verb: Token): Token | undefined {
  for (let clause = verb; /^(xcomp|conj|advcl)$/.test(clause.relation) && !childOf(clause, "nsubj");) {
    const { parent, relation } = clause;
    const object = childOf(parent!, "obj");
    if (object) return relation === "xcomp" || object.index > verb.index ? undefined : object;
    clause = parent!;
  }
  return undefined;
}

/** The people in telling places of the pronoun's own sentence, each with the feature for that place. */
function placesAround({ head, line }: Mention): Array<[string, Person]> {
  const places: Array<[string, Person]> = [];
  const note = (feature: string, token: Token | null | undefined) => {
    const person = token && token !== head && personAt(line, token);
    if (person) places.push([feature, person]);
  };
  const clause = predicateAbove(head);
  const isArgument = firstConjunct(head).parent === clause && head.relation !== "nmod:poss";
  const mayBeSubject = !isArgument || isSubject(firstConjunct(head)) || nearness.has(prepositionOf(head) ?? "");
  const ownSubject = head.lower.endsWith("self") ? "bindsReflexive" : mayBeSubject ? "clauseSubject" : impossible;
  if (head.relation === "nmod:poss") {
    note(impossible, head.parent);
    if (head.parent!.relation === "conj") note("conjoinedWithPossessed", head.parent!.parent);
    if (head.parent!.relation === "appos") note(impossible, head.parent!.parent);
  } else if (head.relation === "conj") note(impossible, head.parent);
  if (!clause) return places;
  note(ownSubject, subjectOf(clause));
  const ownObject = clause.tag === "VERB" && isSubject(head) ? impossible : isArgument ? "coargument" : "clauseObject";
  note(ownObject, childOf(clause, "iobj") ?? childOf(clause, "obj"));
  if (head.relation === "obj") note("parallelObject", earlierObject(clause));
  const outer = predicateAbove(clause);
  if (!outer) return places;
  const [subject, object] = outerFeatures[clause.relation] ?? outerFeatures.other!;
  const fronted = clause.index < outer.index && clause.relation === "advcl";
  note(fronted ? "followingSubject" : subject, subjectOf(outer));
  note(object, childOf(outer, "iobj") ?? childOf(outer, "obj") ?? childOf(outer, "obl"));
  if (clause.relation === "acl:relcl") note("modifiedByClause", clause.parent);
  return places;
}

const outerFeatures: Record<string, [string, string]> = Object.fromEntries(
  ["ccomp", "xcomp", "advcl", "conj", "other"].map((link) => [link, [`subjectOver:${link}`, `objectOver:${link}`]]),
);

const personAt = (line: Line, token: Token) => line.mentions[token.index]?.person;

function historyFeatures(pronoun: Mention, person: Person): string[] {
  const { latest, latestAsSubject, latestNarrated } = person;
  if (!latest) return ["notYetMentioned"];
  const sentences = pronoun.line.index - latest.line.index;
  const features = [sentencesBand(sentences), latestKinds[latest.kind], positionOf(latest.head)];
  if (sentences === 0) features.push(wordsBand(pronoun.first - latest.last));
  if (latest.head.relation === "conj" || childOf(latest.head, "conj")) features.push("latestIsConjunct");
  if (pronoun.isQuoted) features.push(latest.isQuoted ? "bothQuoted" : "onlyPronounQuoted");
  else features.push(latestNarrated ? narratedBand(pronoun.line.index - latestNarrated.line.index) : "onlyEverQuoted");
  if (sentences < 2 && latest.head.lower === pronoun.head.lower) features.push("repeatsPronoun");
  if (latestAsSubject) {
    const since = pronoun.line.index - latestAsSubject.line.index;
    features.push(subjectBand(since));
    if (since < 2 && positionOf(latestAsSubject.head) === "latestIsMainSubject") {
      features.push(since === 0 ? "mainSubjectHere" : "mainSubjectBefore");
    }
  }
  return features;
}

/** A number that grows through the text. */
export const placeOf = ({ line, first }: Mention): number => line.index + first / line.tokens.length;

function unnamedFeature({ mentions, latest }: Person): string {
  if (mentions > 1 || !latest) return "unnamedRegular";
  if (childOf(latest.head, "nmod:poss")) return "unnamedRelative";
  return childOf(latest.head, "det")?.lower === "the" ? "unnamedDefinite" : "unnamedIndefinite";
}

/** A writer who means a Robin of unstated gender does not write "she" just after naming Helen. */
function withoutUnisex(people: Person[], { line }: Mention, gender: Gender | null): Person[] {
  const [nearest] = people;
  if (gender !== "F" || !nearest?.isNamed || !nearest.latest || agreement(nearest, gender) < 2) return people;
  if (line.index - nearest.latest.line.index > 1) return people;
  return people.filter((person) => Math.abs(agreement(person, gender)) >= 1 || !person.hasUnisexName);
}

/** Describes each possible antecedent by gender, syntax and salience. `recent` has the latest mentioned first. */
export function candidatesFor(pronoun: Mention, gender: Gender | null, recent: Person[]): Candidate[] {
  const places = placesAround(pronoun);
  // In "Before he leaves, Bo…" the antecedent is yet to come.
  const ahead = places.map(([, person]) => person).filter((person) => !recent.includes(person));
  const possible = [...recent, ...new Set(ahead)].filter(
    (person) =>
      agreement(person, gender) > ruledOut &&
      !places.some(([place, holder]) => place === impossible && holder === person),
  );
  const people = withoutUnisex(possible, pronoun, gender);
  const subjects = people
    .filter((person) => person.latestAsSubject && agreement(person, gender) > -2)
    .sort((one, other) => placeOf(other.latestAsSubject!) - placeOf(one.latestAsSubject!));
  let rank = 0;
  return people.map((person) => {
    const agrees = agreement(person, gender);
    const features = historyFeatures(pronoun, person);
    features.push(genderBand(agrees), rankBand(rank), mentionsBand(person.mentions));
    if (Math.abs(agrees) < 2 && gender === "F") features.push("unknownGenderForShe");
    if (agrees > -2) rank++;
    const subjectRank = subjects.indexOf(person);
    if (subjectRank >= 0) features.push(subjectRankBand(subjectRank));
    if (person.isNamed) features.push(namingsBand(person.namings), personhoodBand(person.personhood));
    else features.push(unnamedFeature(person));
    for (const [feature, holder] of places) if (holder === person) features.push(feature);
    return { person, features };
  });
}
