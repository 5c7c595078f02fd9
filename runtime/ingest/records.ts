import { toDocument } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import { limits } from "../../schemas/limits.js";
import { checked } from "./check.js";
import { linesIn, textIn } from "./files.js";
import { type Found, refusal, type Unreadable } from "./found.js";
import { type Fields, fieldsOf, parseJson } from "./lists.js";
import { kindNamed } from "./manifest.js";
import { episodeId, type Metadata } from "./metadata.js";
import type { Source } from "./single-file.js";

const ID = /"id"\s{0,9}:\s{0,9}(?:"([^"\\]+)"|(\d+))/i;

const counted = (value: unknown) => (typeof value === "string" && /^\d{1,9}$/.test(value) ? Number(value) : value);

/** A record of fields as a document. Its own fields win over the flags, which speak of the whole file. */
export async function documentOf(place: string, fields: Fields, { given, options, realPath }: Source): Promise<Found> {
  const stated = Object.entries(fields).filter(([name, value]) => value !== null && (value !== "" || name === "text"));
  const record: Fields = { ...given, id: undefined, ...Object.fromEntries(stated) };
  const prose = record.summary ?? record.plot ?? record.synopsis;
  const work = { ...record, season: counted(record.season), episode: counted(record.episode) };
  const id = record.id ?? episodeId(work as Metadata);
  if (id === undefined) throw new InputError('it has no "id": add one, or its series, season and episode');
  const kind =
    kindNamed(record.kind) ?? options.kind ?? (prose && !record.text && !record.content ? "summary" : undefined);
  const text = record.text ?? (record.content ? undefined : prose);
  const document = toDocument({ ...work, id, text, source: realPath });
  return checked(place, document, { kind, defaultId: record.id === undefined });
}

function unreadable(json: string, { options }: Source): Unreadable | undefined {
  const [, quoted, id = quoted] = ID.exec(json) ?? [];
  if (id === undefined || id.length > limits.idLength) return undefined;
  const stated = /"kind"\s{0,9}:\s{0,9}"(script|summary)"/.exec(json)?.[1];
  return { kind: kindNamed(stated) ?? options.kind ?? "summary", id, value: Buffer.from(json) };
}

async function recordIn(place: string, json: string, source: Source): Promise<Found> {
  try {
    return await documentOf(place, fieldsOf(parseJson(json)), source);
  } catch (error) {
    return refusal(place, error, unreadable(json, source));
  }
}

export async function* jsonLinesIn(source: Source): AsyncGenerator<Found> {
  let isEmpty = true;
  for await (const [line, number] of linesIn(source.path, source.options.encoding)) {
    if (isEmpty && /^\s*(?:\[|\{\s*$)/.test(line))
      throw new InputError("it is JSON, not JSON Lines: give --format json");
    if (line.includes("\0"))
      throw new InputError("it holds binary data: if it is UTF-16 text, give --encoding utf-16le");
    isEmpty = false;
    yield recordIn(`${source.path}, line ${number}`, line, source);
  }
  if (isEmpty) throw new InputError("it is empty");
}

/** Reads a JSON file of one document or of a list of them. */
export async function* jsonIn(source: Source): AsyncGenerator<Found> {
  const text = await textIn(source.path, source.options.encoding);
  if (/^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text.slice(0, 1 << 20))) return yield* jsonLinesIn(source);
  if (!/^\s*\[/.test(text)) return yield recordIn(source.path, text, source);
  for (const [index, record] of (parseJson(text) as unknown[]).entries()) {
    yield recordIn(`${source.path}, record ${index + 1}`, JSON.stringify(record), source);
  }
}
