import { lemmaForm, lemmaOf } from "../../operators/parser/lemmas.js";
import type { Word } from "../../operators/parser/sentence.js";
import type { Description, LemmaExceptions } from "../../operators/parser/weights.js";
import { irregularWords } from "./irregular-words.js";

/** The values that occur at least so often, commonest first. */
function commonest(values: string[], atLeast: number): string[] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const kept = [...counts].filter(([, count]) => count >= atLeast);
  return kept.sort((a, b) => b[1] - a[1]).map(([value]) => value);
}

/** Names, and the pieces of a word that was typed apart, whose lemma is the whole word. */
const NO_LEMMA_TO_LEARN = /^(NNPS?|GW|AFX)$/;
/** The treebanks leave some plurals as they are, but a villager must be one of the villagers. */
const PLURAL_OF_PEOPLE = /^NNS .*(er|or|ist|ant)s$/;

function lemmaExceptions(words: Word[], vocabulary: Set<string>): LemmaExceptions {
  const lemmas = new Map<string, string[]>();
  for (const { text, fineTag, lemma } of words) {
    if (NO_LEMMA_TO_LEARN.test(fineTag) || lemma === "_" || !/^[a-z'’]+$/i.test(text)) continue;
    const key = `${fineTag} ${lemmaForm(text)}`;
    if (!lemmas.has(key)) lemmas.set(key, []);
    lemmas.get(key)!.push(lemma === "I" ? lemma : lemma.toLowerCase());
  }
  const exceptions: LemmaExceptions = {};
  for (const [key, seen] of lemmas) {
    const [fineTag = "", form = ""] = key.split(" ");
    // A lemma seen only once is too often a typing error that the treebank corrected.
    const [lemma] = commonest(seen, 2);
    if (lemma && !PLURAL_OF_PEOPLE.test(key) && lemma !== lemmaOf(form, fineTag, new Map(), vocabulary))
      exceptions[key] = lemma;
  }
  return { ...exceptions, ...irregularWords };
}

/** The tags, relations and irregular lemmas that the treebanks' words show. */
export function takeInventory(words: Word[], vocabulary: string[]): Omit<Description, "shape"> {
  const tags = commonest(
    words.map(({ tag, fineTag }) => `${tag} ${fineTag}`),
    15,
  );
  const relations = commonest(
    words.filter(({ head }) => head >= 0).map(({ relation }) => relation),
    30,
  );
  return {
    vocabulary,
    tags: tags.map((pair) => pair.split(" ") as [string, string]),
    relations: ["root", ...relations],
    lemmas: lemmaExceptions(words, new Set(vocabulary)),
  };
}
