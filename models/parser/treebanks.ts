import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { readConllu, type ConlluSentence } from "../../operators/parser/conllu.js";
import { wordAt, type Sentence } from "../../operators/parser/sentence.js";

/** Relations that join the words of one name, or a title to it. */
const WITHIN_NAME = new Set(["flat", "nmod:desc"]);

/** The first and last word of each mention of a person, from GUM's `Entity=(4-person-…` and `Entity=4)` marks. */
function personSpans(rows: string[][]): [number, number][] {
  const open: { first: number; isPerson: boolean }[] = [];
  const spans: [number, number][] = [];
  rows.forEach((row, index) => {
    const marks = /(?:^|\|)Entity=([^|]*)/.exec(row[9] ?? "")?.[1] ?? "";
    for (const [mark, type] of marks.matchAll(/\(\d+-([a-z]+)|\)/g)) {
      if (mark !== ")") open.push({ first: index, isPerson: type === "person" });
      else if (open.at(-1)?.isPerson) spans.push([open.pop()!.first, index]);
      else open.pop();
    }
  });
  return spans;
}

function markPersons(sentence: Sentence, rows: string[][]): void {
  for (const word of sentence) word.person = 0;
  for (const [first, last] of personSpans(rows)) {
    const head = sentence.slice(first, last + 1).find((word) => word.head < first || word.head > last);
    if (head) head.person = 1;
  }
  for (const word of sentence) if (WITHIN_NAME.has(word.relation)) word.person = sentence[word.head]!.person;
}

function sentenceOf({ rows }: ConlluSentence, hasEntities: boolean): Sentence {
  const sentence = rows.map(([, text = "", lemma = "", tag = "", fineTag = "", , head, relation = ""]) =>
    Object.assign(wordAt(text, 0), { lemma, tag, fineTag, head: Number(head) - 1, relation }),
  );
  if (hasEntities) markPersons(sentence, rows);
  return sentence;
}

/** A gzipped treebank's documents. `person` is NaN where the treebank does not say. */
export function readTreebank(file: string): Sentence[][] {
  const text = gunzipSync(readFileSync(file)).toString();
  const hasEntities = text.includes("# global.Entity");
  const documents: Sentence[][] = [];
  for (const sentence of readConllu(text)) {
    if (documents.length === 0 || sentence.comments.some((line) => line.startsWith("# newdoc"))) documents.push([]);
    documents.at(-1)!.push(sentenceOf(sentence, hasEntities));
  }
  return documents;
}
