import { Tokenizer } from "@huggingface/tokenizers";

const FILES = "https://huggingface.co/distilbert/distilbert-base-uncased/resolve/main/";

export interface Pretrained {
  /** The id of each word piece. */
  pieces: Map<string, number>;
  piecesOf(word: string): number[];
  tensor(name: string): Float32Array;
}

async function download(path: string): Promise<Buffer> {
  const response = await fetch(FILES + path);
  if (!response.ok) throw new Error(`cannot download ${FILES}${path}: status ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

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
