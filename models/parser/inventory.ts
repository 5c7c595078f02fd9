import { lemmaOf, LONGEST_ENDING, type Edit, type LemmaRules } from "../../operators/parser/lemmas.js";
import type { Word } from "../../operators/parser/sentence.js";
import type { Description } from "../../operators/parser/weights.js";

const INFLECTED = new Set(["NNS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS"]);

/** The values that occur at least so often, commonest first. */
function commonest(values: string[], atLeast: number): string[] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const kept = [...counts].filter(([, count]) => count >= atLeast);
  return kept.sort((a, b) => b[1] - a[1]).map(([value]) => value);
}

function addTo(groups: Map<string, string[]>, key: string, value: string): void {
  if (!groups.has(key)) groups.set(key, []);
  groups.get(key)!.push(value);
}

function editBetween(form: string, lemma: string): Edit {
  let shared = 0;
  while (shared < form.length && form[shared] === lemma[shared]) shared++;
  return [form.length - shared, lemma.slice(shared)];
}

function learnLemmas(words: Word[], vocabulary: Set<string>): LemmaRules {
  const lemmas = new Map<string, string[]>();
  for (const { text, fineTag, lemma } of words) {
    if (fineTag.startsWith("NNP") || lemma === "_" || !/^[a-z'’]+$/i.test(text)) continue;
    addTo(lemmas, `${fineTag} ${text.toLowerCase().replaceAll("’", "'")}`, lemma === "I" ? lemma : lemma.toLowerCase());
  }
  const entries = [...lemmas].map(([key, seen]) => {
    const [fineTag = "", form = ""] = key.split(" ");
    return { key, fineTag, form, lemma: commonest(seen, 1)[0]!, count: seen.length };
  });
  const edits = new Map<string, string[]>();
  for (const { fineTag, form, lemma } of entries.filter((entry) => INFLECTED.has(entry.fineTag))) {
    const edit = editBetween(form, lemma);
    for (let length = Math.max(1, edit[0]); length <= Math.min(LONGEST_ENDING, form.length - 1); length++) {
      addTo(edits, `${fineTag} ${form.slice(-length)}`, JSON.stringify(edit));
    }
  }
  const rules: LemmaRules = { endings: {}, exceptions: {} };
  for (const [key, seen] of edits) {
    const usual = commonest(seen, 2).slice(0, 3);
    if (usual.length > 0) rules.endings[key] = usual.map((edit) => JSON.parse(edit));
  }
  for (const { key, fineTag, form, lemma, count } of entries) {
    // An uninflected word seen once with another lemma is a typing error that the treebank corrected.
    const isTrusted = count > 1 || INFLECTED.has(fineTag);
    if (isTrusted && lemmaOf(form, fineTag, rules, vocabulary) !== lemma) rules.exceptions[key] = lemma;
  }
  return rules;
}

/** The tags, relations and lemma rules that the treebanks' words show. */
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
    lemmas: learnLemmas(words, new Set(vocabulary)),
  };
}
