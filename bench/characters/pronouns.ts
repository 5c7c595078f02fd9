// Scores "he" and "she" on held-out documents, beside the nearest-matching-subject rule:
//   npx tsx bench/characters/pronouns.ts
import { type Annotated, readGap, readGum, readLitBank } from "../../models/characters/corpora.js";
import { type Decision, decisionsIn } from "../../models/characters/decisions.js";
import { type Gender, gendersClash } from "../../operators/characters/lexicon/word-lists.js";
import type { Person } from "../../operators/characters/person.js";
import { placeOf } from "../../operators/characters/pronoun-features.js";
import { chooseAntecedent, type PronounChooser, pronounGenders } from "../../operators/characters/pronouns.js";
import { loadParser } from "../../runtime/parser-weights.js";
import { corpora } from "../row.js";

const subjectPlace = ({ latestAsSubject }: Person) => (latestAsSubject ? placeOf(latestAsSubject) : -1);

/** The named person of matching gender who was last a subject, or else was last mentioned. */
const nearestMatchingSubject =
  (genderOf: (person: Person) => Gender | null): PronounChooser =>
  ({ head }, candidates) =>
    candidates
      .map(({ person }) => person)
      .filter((person) => person.isNamed && person.latest && pronounGenders.has(head.lower))
      .filter((person) => !gendersClash(genderOf(person), pronounGenders.get(head.lower)!))
      .sort((one, other) => subjectPlace(other) - subjectPlace(one))[0];

// Both rules are given the engine's own trees and names.
const methods = {
  dramatis: chooseAntecedent,
  "rule, gender from titles and given names": nearestMatchingSubject(
    ({ names }) => names.map(({ name }) => name.titleGender).find(Boolean) ?? names[0]!.name.gender,
  ),
  "rule, gender as the engine infers it": nearestMatchingSubject(({ textGender }) => textGender),
};

const percent = (part: number, whole: number) => Number(((100 * part) / whole).toFixed(1));
const count = (decisions: Decision[], holds: (decision: Decision) => unknown) => decisions.filter(holds).length;
const isRight = ({ chosen, entity }: Decision) => chosen === entity;

/** `right` is over the pronouns that refer to someone named, and `precision` over those given to someone named. */
function score(texts: Annotated[], choose: PronounChooser) {
  const decisions = texts.flatMap((text) => decisionsIn(text, choose));
  const pronouns = count(decisions, ({ isNamed }) => isNamed);
  const right = count(decisions, (decision) => decision.isNamed && isRight(decision));
  const answered = count(decisions, ({ chosen }) => chosen);
  const f1 = percent(2 * right, pronouns + answered);
  return { pronouns, right: percent(right, pronouns), precision: percent(right, answered), f1 };
}

const parser = loadParser();
const treebanks = `${corpora}/treebanks`;
const heldOut = {
  "GUM dev": ["commercial", "noncommercial"].flatMap((part) =>
    readGum(`${treebanks}/gum-${part}/dev.conllu.gz`, parser),
  ),
  "LitBank held out": readLitBank(`${treebanks}/litbank-coref.tar.gz`, "heldOut", parser),
  "GAP validation": readGap(`${treebanks}/gap/gap-validation.tsv`, parser),
};
console.table(
  Object.entries(heldOut).flatMap(([corpus, texts]) =>
    Object.entries(methods).map(([method, choose]) => ({ corpus, method, ...score(texts, choose) })),
  ),
);
