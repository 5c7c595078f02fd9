import { pairPhraseOf, phraseOf } from "../../schemas/kind-phrases.js";
import { KINDS, PROBABLE } from "../../schemas/kinds.js";
import { MARKED } from "../../schemas/trait-poles.js";
import { OPPOSITE_TRAIT, TRAITS } from "../../schemas/traits.js";
import { literals } from "../queries/query.js";

// SQL expressions that put the rows of the queries into words.

export const joined = (words: string) => `arrayStringConcat(${words}, ', ')`;

/** A constant map keeps the rows in their order, as a join may not. Only names are sure to differ, not labels. */
export const personaName = (id: string) => `ifNull(
  (SELECT CAST(groupArray((persona, ifNull(name, concat(persona, ' ', label)))), 'Map(Int32, String)') FROM personas)[${id}],
  'No clear persona')`;

export const EPISODE = `trim(concat(ifNull(concat('S', season), ''), ifNull(concat('E', episode, ' '), ''),
  ifNull(title, if(episode IS NULL, document, ''))))`;

/** What to call the document that `id` cites. */
export const workName = (id: string, scope: string) =>
  `(SELECT CAST(groupArray((document, ${EPISODE})), 'Map(String, String)') FROM works WHERE scope = ${scope})[${id}]`;

const translated = <Word extends string>(word: string, from: Word[], into: (each: Word) => string) =>
  `transform(toString(${word}), ${literals(from)}, ${literals(from.map((each) => into(each)))}, '')`;

export const kindPhrase = (kind: string) => translated(kind, KINDS, phraseOf);
export const pairPhrase = (kind: string) => translated(kind, KINDS, pairPhraseOf);

/** The probable ones of a row's `kinds`. */
export const statedKinds = (phrase: (kind: string) => string) =>
  `ifNull(nullIf(${joined(
    `arrayMap(each -> ${phrase("each.kind")}, arrayFilter(each -> each.probability >= ${PROBABLE}, kinds))`,
  )}, ''), 'no clear relationship')`;

export const pole = (trait: string, value: string) =>
  `if(${value} > 0, toString(${trait}), ${translated(trait, TRAITS, (each) => OPPOSITE_TRAIT[each])})`;

/** The strongest poles of a row's `traits`, among those that pass a test of `trait`. */
export const leanings = (test = "true") =>
  joined(`arrayMap(trait -> ${pole("trait", "traits[trait]")}, arraySlice(arraySort(trait -> -abs(traits[trait]),
    arrayFilter(trait -> abs(traits[trait]) >= ${MARKED} AND ${test}, ${literals(TRAITS)})), 1, 3))`);
