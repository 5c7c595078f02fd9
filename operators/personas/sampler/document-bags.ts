import type { Extraction } from "../../../schemas/records.js";
import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import { genderOf } from "../../lexicon/word-lists.js";
import { type Bag, type Bags, DEFAULT_BAGS, featuresOf, IN_SCRIPT } from "./bags.js";

export interface DocumentBags extends Bags {
  /** For each bag, its place among the document's parts. */
  places: number[];
}

/** One bag for each character who takes part and has enough tuples, under however many names. */
export function bagsOf(document: ResolvedDocument, { characters }: Extraction, preset = DEFAULT_BAGS): DocumentBags {
  const byName = new Map(characters.map((appearance) => [appearance.name, appearance]));
  const inScript = document.kind === "script";
  const places: number[] = [];
  const bags: Bag[] = [];
  document.parts.forEach(({ names, present, character }, place) => {
    const appearances = names.map((name) => byName.get(name)!);
    const tuples = present && preset.chooseTuples(appearances.flatMap((appearance) => appearance.tuples));
    if (!tuples) return;
    // An appearance's own metadata outranks its series', which outranks the text's pronouns.
    const own = appearances[0]!;
    const gender = preset.usesGender ? (own.gender ?? character.gender ?? own.textGender) : null;
    const features = featuresOf(document.genres, { gender: genderOf(gender) ?? gender, age: own.age ?? character.age });
    places.push(place);
    bags.push({ tuples, features: inScript ? [...features, IN_SCRIPT] : features });
  });
  return { inScript, bags, places };
}
