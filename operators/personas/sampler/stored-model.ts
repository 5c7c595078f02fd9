import { gunzipSync, gzipSync } from "node:zlib";
import avro from "avsc";
import { asBuffer } from "../../../schemas/codec.js";
import { InputError } from "../../../schemas/errors.js";
import type { ModelChunk } from "../../../schemas/records.js";
import type { PersonaModel, Tables } from "./model.js";

export const MODEL_NAME = "personas";
/** Format 1 has the same tables, but they were learned with gender and without speech. */
export const FORMAT = 2;
/** Well within the smallest message limit that a broker is likely to have. */
const CHUNK_BYTES = 64 << 10;

/** What the `models` topic holds. It keeps its own starter, so that a release with another cannot shift the personas. */
export interface StoredModel {
  format: number;
  version: number;
  firstVersion: number;
  model: PersonaModel;
  starter: PersonaModel | undefined;
}

/** A model is its names and numbers as JSON, then its tables as little-endian f32. */
const parts = avro.Type.forSchema({ type: "array", items: "bytes" });

function requireFormat(format: number | undefined, what: string): void {
  if (format === 1 || format === FORMAT) return;
  throw new InputError(
    `${what} has format ${format}, and this release of dramatis reads up to format ${FORMAT}. Upgrade it.`,
  );
}

export function encodeModel({ tables, usage, ...rest }: PersonaModel, level = 1): Buffer {
  const floats = [tables.words, tables.personas, tables.features, usage.counts];
  const bytes = floats.map((table) => Buffer.from(table.buffer, table.byteOffset, table.byteLength));
  return Buffer.concat([
    Buffer.of(FORMAT),
    gzipSync(parts.toBuffer([Buffer.from(JSON.stringify({ ...rest, names: usage.names })), ...bytes]), { level }),
  ]);
}

export function decodeModel(bytes: Uint8Array): PersonaModel {
  requireFormat(bytes[0], "the persona model");
  const [json, ...rest] = parts.fromBuffer(gunzipSync(bytes.subarray(1))) as Buffer[];
  const [words, personas, features, counts] = rest.map((part) => new Float32Array(new Uint8Array(part).buffer));
  const { names, ...model } = JSON.parse(String(json));
  return { ...model, tables: { words, personas, features } as Tables, usage: { names, counts } };
}

export function toChunks({ format, version, firstVersion, model, starter }: StoredModel): ModelChunk[] {
  const bytes = parts.toBuffer((starter ? [model, starter] : [model]).map((each) => encodeModel(each)));
  const chunks = Math.ceil(bytes.length / CHUNK_BYTES);
  return Array.from({ length: chunks }, (_, chunk) => {
    const data = bytes.subarray(chunk * CHUNK_BYTES, (chunk + 1) * CHUNK_BYTES);
    return { model: MODEL_NAME, chunk, chunks, version, firstVersion, format, data };
  });
}

/** The persona model among the current records of the `models` topic, if there is a whole one. */
export function fromChunks(records: readonly ModelChunk[]): StoredModel | undefined {
  const chunks = records.filter(({ model }) => model === MODEL_NAME).sort((one, other) => one.chunk - other.chunk);
  const [first] = chunks;
  if (!first) return undefined;
  for (const { format } of chunks) requireFormat(format, "the persona model in the models topic");
  const whole = chunks.filter(({ version }) => version === first.version).slice(0, first.chunks);
  if (whole.length < first.chunks) return undefined;
  const [model, starter] = (parts.fromBuffer(Buffer.concat(whole.map(({ data }) => asBuffer(data)))) as Buffer[]).map(
    decodeModel,
  );
  return { format: first.format, version: first.version, firstVersion: first.firstVersion, model: model!, starter };
}
