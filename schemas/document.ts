import { hash } from "node:crypto";
import { z } from "zod";
import { asBuffer, isSingleObject } from "./codec.js";
import { InputError, messageOf } from "./errors.js";
import { limits } from "./limits.js";
import type { Cast, Document } from "./records.js";
import { type Topic, topics } from "./topics.js";

const orNull = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().transform((value) => value ?? null);
const orEmpty = <Schema extends z.ZodArray>(schema: Schema) => schema.nullish().transform((value) => value ?? []);

// JSON writers often make a number of an id or a year.
const label = (maxLength: number) =>
  z.preprocess((value) => (Number.isSafeInteger(value) ? String(value) : value), z.string().min(1).max(maxLength));
export const nameShape = label(limits.nameLength);
export const idShape = label(limits.idLength);
const name = nameShape;
const ordinal = z.int32().min(0);

const members = orEmpty(
  z
    .array(z.object({ name, aliases: orEmpty(z.array(name)), gender: orNull(name), age: orNull(ordinal) }))
    .max(limits.castSize),
);

export const documentShape = z
  .object({
    id: label(limits.idLength),
    text: orNull(z.string()),
    content: orNull(z.union([z.instanceof(Uint8Array).transform(asBuffer), z.base64().transform(fromBase64)])),
    format: orNull(name),
    encoding: orNull(name),
    title: orNull(label(limits.idLength)),
    series: orNull(name),
    season: orNull(ordinal),
    episode: orNull(ordinal),
    released: orNull(
      name.pipe(z.string().regex(/^\d{4}(-\d\d){0,2}(T.*)?$/, "expected a year, or a date like 1994-05-03")),
    ),
    genres: orEmpty(z.array(name)),
    cast: members,
    source: orNull(z.string()),
  })
  .refine(({ text, content }) => (text === null) !== (content === null), "it needs either text or content")
  .refine(({ content, format }) => content === null || format !== null, "its content needs a format")
  .refine(
    ({ text, content }) => Buffer.byteLength(text ?? content ?? "") <= limits.documentBytes,
    `it is over the limit of ${limits.documentBytes >> 20} MiB for a document`,
  );

const castSchema = z.object({ series: name, members });

/** A document as a user writes it: only `id`, and `text` or `content`, are needed. */
export type DocumentInput = Pick<Document, "id"> &
  Partial<Omit<Document, "cast">> & { cast?: Array<{ name: string } & Partial<Document["cast"][number]>> };

function fromBase64(text: string): Buffer {
  return Buffer.from(text, "base64");
}

export function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  const causes = error.issues
    .slice(0, 3)
    .map(({ path, message }) => [...(path.length ? [path.join(".")] : []), message]);
  throw new InputError(causes.map((cause) => cause.join(": ")).join("; "));
}

/** Checks a document and fills in what it leaves out. */
export const toDocument = (input: unknown): Document => checked(documentShape, input);

export const toCast = (input: unknown): Cast => checked(castSchema, input);

/** Avro in single-object encoding or plain JSON, not yet checked. */
export function decodeInput(topic: Topic<unknown>, bytes: Uint8Array): unknown {
  try {
    if (isSingleObject(bytes)) return topic.codec.decode(bytes);
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw new InputError(`the record is neither Avro in single-object encoding nor JSON: ${messageOf(error)}`);
  }
}

/** Reads a record of an input topic, which anyone may have written, as Avro or as plain JSON. */
export const decodeDocument = (bytes: Uint8Array): Document => toDocument(decodeInput(topics.scripts, bytes));

export const decodeCast = (bytes: Uint8Array): Cast => toCast(decodeInput(topics.casts, bytes));

/** A hash of content and metadata. Moving a file does not revise it. */
export const revisionOf = (document: Document): string =>
  hash("sha256", topics.scripts.codec.type.toBuffer({ ...document, source: null })).slice(0, 16);
