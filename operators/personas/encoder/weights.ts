import { gunzipSync, gzipSync } from "node:zlib";
import avro from "avsc";
import { asBuffer } from "../../../schemas/codec.js";

/** A row of weights for each term, as bytes with a scale for the row. */
export interface StoredTable {
  terms: string[];
  scales: number[];
  cells: Buffer;
}

export interface NamedPersona {
  name: string;
  description: string;
  /** Its log odds are `bias` plus these times an embedding. */
  weights: number[];
  bias: number;
}

/** What `models/personas/encoder.bin` holds. An embedding begins with the six traits, less their means. */
export interface EncoderWeights {
  /** What a term says of a character who uses it more than their cast does. */
  speech: StoredTable;
  /** What it says of every character in a work that uses it. It has the rows of `speech`. */
  tone: StoredTable;
  /** How often each term of `speech` occurs in a thousand words. */
  expected: number[];
  /** The sums that one word of the average script adds. */
  speechMean: number[];
  toneMean: number[];
  plot: StoredTable;
  context: StoredTable;
  traitMeans: number[];
  personas: NamedPersona[];
  /** Rows that take an embedding to the published vector. */
  vectorAxes: number[][];
  /** Rows along which a word of one speaker varies independently, with a variance of 1. */
  mannerAxes: number[][];
  /** The variance between speakers along each of those. */
  mannerSpread: number[];
}

const floats = { type: "array", items: "float" } as const;
const fields = (types: Record<string, avro.Schema>) => Object.entries(types).map(([name, type]) => ({ name, type }));
const table = fields({ terms: { type: "array", items: "string" }, scales: floats, cells: "bytes" });
const persona = fields({ name: "string", description: "string", weights: floats, bias: "float" });

const stored = avro.Type.forSchema({
  type: "record",
  name: "EncoderWeights",
  fields: fields({
    speech: { type: "record", name: "Table", fields: table },
    tone: "Table",
    expected: floats,
    speechMean: floats,
    toneMean: floats,
    plot: "Table",
    context: "Table",
    traitMeans: floats,
    personas: { type: "array", items: { type: "record", name: "NamedPersona", fields: persona } },
    vectorAxes: { type: "array", items: floats },
    mannerAxes: { type: "array", items: floats },
    mannerSpread: floats,
  }),
});

export const encodeWeights = (weights: EncoderWeights): Buffer => gzipSync(stored.toBuffer(weights), { level: 9 });

export const decodeWeights = (bytes: Uint8Array): EncoderWeights => stored.fromBuffer(gunzipSync(asBuffer(bytes)));
