import { InputError } from "../../schemas/errors.js";
import type { Sentence } from "./sentence.js";

/** One sentence of a CoNLL-U file: its comment lines, and the ten columns of each of its words. */
export interface ConlluSentence {
  comments: string[];
  rows: string[][];
}

/** Leaves out multiword tokens and empty nodes, which are not words of the tree. */
export function readConllu(text: string): ConlluSentence[] {
  const sentences: ConlluSentence[] = [];
  let sentence: ConlluSentence = { comments: [], rows: [] };
  for (const [index, line] of [...text.split(/\r?\n/), ""].entries()) {
    if (line.trim() === "") {
      if (sentence.rows.length === 0) continue;
      sentences.push(sentence);
      sentence = { comments: [], rows: [] };
    } else if (line.startsWith("#")) {
      sentence.comments.push(line);
    } else if (!/^\d+[-.]\d+\t/.test(line)) {
      const row = line.split("\t");
      const id = sentence.rows.length + 1;
      if (row[0] !== String(id) || !row[1]) {
        throw new InputError(`line ${index + 1} should be word ${id} of a CoNLL-U sentence, in tab-separated columns`);
      }
      sentence.rows.push(row);
    }
  }
  return sentences;
}

export function writeConllu(sentence: Sentence, id: number): string {
  const isJoined = (index: number) => sentence[index + 1]?.start === sentence[index]!.end;
  const text = sentence.map((word, index) => word.text + (isJoined(index) ? "" : " ")).join("");
  const rows = sentence.map(({ text, lemma, tag, fineTag, head, relation }, index) =>
    [index + 1, text, lemma, tag, fineTag, "_", head + 1, relation, "_", isJoined(index) ? "SpaceAfter=No" : "_"].join(
      "\t",
    ),
  );
  return `# sent_id = ${id}\n# text = ${text.trimEnd()}\n${rows.join("\n")}\n\n`;
}
