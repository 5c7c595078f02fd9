import { readConllu, writeConllu } from "../../operators/parser/conllu.js";
import type { Sentence } from "../../operators/parser/sentence.js";
import { checkedText, decodeText } from "../../operators/scripts/text-of.js";
import { InputError } from "../../schemas/errors.js";
import { chunksIn, nameParts } from "../ingest/files.js";
import { refusal } from "../ingest/items.js";
import { loadParser } from "../parser-weights.js";

/** A file is parsed whole, in memory. These count its bytes once unpacked, and a treebank has many to a word. */
export const parseLimits = { textBytes: 8 << 20, treebankBytes: 32 << 20 };

async function readText(file: string, most: number, encoding?: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksIn(file)) {
    size += chunk.length;
    if (size > most) throw new InputError(`it is over the limit of ${most >> 20} MiB: split it`);
    chunks.push(chunk);
  }
  return checkedText(decodeText(Buffer.concat(chunks), encoding));
}

async function treesIn(file: string, encoding?: string): Promise<Sentence[]> {
  if (nameParts(file).extension !== "conllu") {
    const text = await readText(file, parseLimits.textBytes, encoding);
    return loadParser().parse([text]).flat();
  }
  const sentences = readConllu(await readText(file, parseLimits.treebankBytes, encoding));
  return loadParser().parseWords(sentences.map(({ rows }) => rows.map((row) => row[1]!)));
}

/** The CoNLL-U of each sentence of a file. Of a `.conllu` file, only the words and sentences are read. */
export async function* parseFile(file: string, encoding?: string): AsyncGenerator<string> {
  try {
    const sentences = await treesIn(file, encoding);
    if (sentences.length === 0) throw new InputError("it holds no words");
    for (const [index, sentence] of sentences.entries()) yield writeConllu(sentence, index + 1);
  } catch (error) {
    throw new InputError(`cannot parse ${file}: ${refusal(file, error).cause}`);
  }
}
