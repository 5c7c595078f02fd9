import type { Sentence, Word } from "../../operators/parser/sentence.js";

const ROLES: Record<string, string> = {
  nsubj: "agent",
  "obl:agent": "agent",
  obj: "patient",
  iobj: "patient",
  "nsubj:pass": "patient",
  obl: "patient",
};

/** The role and verb of a noun, name or pronoun that would become a tuple. */
function roleOf(word: Word, sentence: Sentence): string | undefined {
  const verb = sentence[word.head];
  const underVerb = verb?.tag === "VERB" && !/^(be|am|is|are|was|were|been|being|['’](s|re))$/i.test(verb.text);
  const role = ROLES[word.relation];
  return role && underVerb && /^(NOUN|PROPN|PRON)$/.test(word.tag) ? `${role} ${word.head}` : undefined;
}

const percent = (part: number, whole: number) => Number(((100 * part) / whole).toFixed(1));

/** The F1 of the pairs' second items against their first, where `undefined` claims nothing. */
function f1(pairs: unknown[][]): number {
  const agreed = pairs.filter(([right, found]) => right !== undefined && right === found);
  return percent(2 * agreed.length, pairs.flat().filter((claim) => claim !== undefined).length);
}

/** Percentages, for two analyses of the same words. */
export function accuracy(gold: Sentence[], predicted: Sentence[]) {
  const compare = (claim: (word: Word, sentence: Sentence, right: Word) => unknown) =>
    f1(
      gold.flatMap((sentence, index) => {
        const other = predicted[index]!;
        return sentence.map((right, at) => [claim(right, sentence, right), claim(other[at]!, other, right)]);
      }),
    );
  return {
    tags: compare(({ tag }) => tag),
    uas: compare(({ head }) => head),
    las: compare(({ head, relation }) => `${head} ${relation.split(":")[0]}`),
    roleF1: compare(roleOf),
    personNameF1: compare(
      ({ person }, _, right) => (right.tag === "PROPN" && right.person >= 0 && person > 0.5) || undefined,
    ),
  };
}
