import { crc32 } from "node:zlib";
import { noise, seededRandom } from "../../random.js";

export interface Shape {
  width: number;
  heads: number;
  layers: number;
  /** The width inside a layer's feed-forward block. */
  inner: number;
  epsilon: number;
}

export interface Vocabulary {
  size: number;
  /** `[CLS]` and `[SEP]`. */
  start: number;
  end: number;
  encode(text: string): number[];
}

/** The weights that training starts from. */
export interface BaseModel {
  shape: Shape;
  vocabulary: Vocabulary;
  /** The embedding of a token of the vocabulary. */
  token(id: number): Float32Array;
  /** By the names of `weightShapes`. A matrix has a row for each input. */
  weight(name: string, shape: number[]): Float32Array;
}

const HASHED_WORDS = 1 << 17;
const INITIAL_DEVIATION = 0.02;

/** Words and punctuation marks are numbered by their hashes, so no list of them is needed. */
const hashedVocabulary: Vocabulary = {
  size: HASHED_WORDS + 2,
  start: HASHED_WORDS,
  end: HASHED_WORDS + 1,
  encode: (text) =>
    (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+|\S/gu) ?? []).map((word) => crc32(word) % HASHED_WORDS),
};

export const randomEmbedding = (id: number, width: number): Float32Array =>
  noise(width, INITIAL_DEVIATION, seededRandom(id));

/** A small untrained transformer, the same every time. */
export function randomModel(): BaseModel {
  const shape = { width: 32, heads: 2, layers: 2, inner: 64, epsilon: 1e-6 };
  return {
    shape,
    vocabulary: hashedVocabulary,
    token: (id) => randomEmbedding(id, shape.width),
    weight(name, [rows, columns]) {
      if (columns === undefined) return new Float32Array(rows!).fill(name.endsWith("Norm.weight") ? 1 : 0);
      return randomEmbedding(crc32(name), rows! * columns);
    },
  };
}
