import { readFile, stat } from "node:fs/promises";
import { readConllu, writeConllu } from "../operators/parser/conllu.js";
import type { Sentence } from "../operators/parser/sentence.js";
import { checkedText, decodeText } from "../operators/scripts/text-of.js";
import { InputError, messageOf } from "../schemas/errors.js";
import { loadParser } from "./parser-weights.js";

/** A file is parsed whole, in memory. The largest English treebank is about 20 MB. */
export const parseLimits = { fileBytes: 32 << 20 };

async function readText(file: string, encoding?: string): Promise<string> {
  try {
    const { size } = await stat(file);
    if (size > parseLimits.fileBytes) throw new Error(`it is over ${parseLimits.fileBytes >> 20} MB: split it`);
    return checkedText(decodeText(await readFile(file), encoding));
  } catch (error) {
    throw new InputError(`cannot parse ${file}: ${messageOf(error)}`);
  }
}

function parseText(text: string, file: string): Sentence[] {
  if (!/\.conllu$/i.test(file)) return loadParser().parse([text]).flat();
  return loadParser().parseWords(readConllu(text, file).map(({ rows }) => rows.map((row) => row[1]!)));
}

/** The CoNLL-U of each sentence of a file. Of a `.conllu` file, only the words and sentences are read. */
export async function* parseFile(file: string, encoding?: string): AsyncGenerator<string> {
  const sentences = parseText(await readText(file, encoding), file);
  for (const [index, sentence] of sentences.entries()) yield writeConllu(sentence, index + 1);
}
