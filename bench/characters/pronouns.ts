// Scores "he" and "she" on held-out documents, beside the nearest-matching-subject rule.
import { pronounGenders } from "../../operators/lexicon/pronouns.js";
import { type Annotated, readGap, readGum, readLitBank } from "../../models/characters/corpora.js";
import { decisionsIn } from "../../models/characters/decisions.js";
import { type Gender, gendersClash } from "../../operators/lexicon/word-lists.js";
import type { Person } from "../../operators/characters/mentions/person.js";
import { placeOf } from "../../operators/characters/coreference/pronoun-features.js";
import { chooseAntecedent, type PronounChooser } from "../../operators/characters/coreference/pronouns.js";
import { loadParser } from "../../runtime/parser-weights.js";
import { corpora, type Row } from "../row.js";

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
const rules = {
  "rule, gender from titles and given names": nearestMatchingSubject(
    ({ names }) => names.map(({ name }) => name.titleGender).find(Boolean) ?? names[0]!.name.gender,
  ),
  "rule, gender as dramatis infers it": nearestMatchingSubject(({ textGender }) => textGender),
};

/** `recall` is over the pronouns that refer to someone named, and `precision` over those given to someone named. */
function score(texts: Annotated[], choose: PronounChooser) {
  const decisions = texts.flatMap((text) => decisionsIn(text, choose));
  const named = decisions.filter(({ isNamed }) => isNamed);
  const right = named.filter(({ chosen, entity }) => chosen === entity).length;
  const answered = decisions.filter(({ chosen }) => chosen).length;
  return { pronouns: named.length, recall: (100 * right) / named.length, precision: (100 * right) / answered };
}

function rowsFor(corpus: string, texts: Annotated[]): Row[] {
  const ours = score(texts, chooseAntecedent);
  return Object.entries(rules).flatMap(([name, rule]) => {
    const theirs = score(texts, rule);
    return (["recall", "precision"] as const).map((measure) => ({
      feature: `he and she, ${measure}`,
      through: "library",
      input: `${corpus}, ${ours.pronouns} pronouns`,
      value: ours[measure],
      unit: "%",
      peer: { name, value: theirs[measure] },
    }));
  });
}

/** Nothing that ships is trained on GUM's non-commercial part, so all of it is held out. */
const gumFiles = ["commercial/dev", "noncommercial/dev", "noncommercial/train"];

export default function pronounRows(): Row[] {
  const parser = loadParser();
  const treebanks = `${corpora}/treebanks`;
  return [
    ...rowsFor(
      "GUM",
      gumFiles.flatMap((file) => readGum(`${treebanks}/gum-${file}.conllu.gz`, parser)),
    ),
    ...rowsFor("LitBank", readLitBank(`${treebanks}/litbank-coref.tar.gz`, "heldOut", parser)),
    ...rowsFor("GAP validation", readGap(`${treebanks}/gap/gap-validation.tsv`, parser)),
  ];
}
