import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { packageFile } from "../../runtime/package-files.js";
import { checkpointFile } from "../../runtime/relations/hub.js";

const CHECKPOINT = "distilbert/distilbert-base-uncased";

export interface Pretrained {
  /** The id of each word piece. */
  pieces: Map<string, number>;
  piecesOf(word: string): number[];
  tensor(name: string): Float32Array;
}

const download = async (path: string) => readFile(await checkpointFile(CHECKPOINT, path, packageFile(".cache/parser")));

export async function downloadDistilBert(): Promise<Pretrained> {
  const settings = JSON.parse(String(await download("tokenizer.json")));
  const tokenizer = new Tokenizer(settings, {});
  const file = await download("model.safetensors");
  const headerEnd = 8 + Number(file.readBigUInt64LE(0));
  const header = JSON.parse(String(file.subarray(8, headerEnd)));
  return {
    pieces: new Map(Object.entries(settings.model.vocab)),
    piecesOf: (word) => tokenizer.encode(word, { add_special_tokens: false }).ids,
    tensor(name) {
      const [start, end] = header[`distilbert.${name}`].data_offsets;
      return new Float32Array(new Uint8Array(file.subarray(headerEnd + start, headerEnd + end)).buffer);
    },
  };
}
