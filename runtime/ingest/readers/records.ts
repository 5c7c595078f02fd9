import { workHeadings } from "../../../operators/scripts/tables/dialogue-table.js";
import { fieldRenamer } from "../../../operators/scripts/tables/table.js";
import { toDocument } from "../../../schemas/document.js";
import { InputError } from "../../../schemas/errors.js";
import { limits } from "../../../schemas/limits.js";
import type { Kind } from "../../../schemas/records.js";
import { parseJson } from "../../parse-json.js";
import { membersOf } from "./cast-file.js";
import { checkDocument } from "./check.js";
import { dateAt, dateIn, noteOnDate } from "../metadata/dates.js";
import { linesIn, textIn } from "../files.js";
import { type Item, refusal, type Unreadable, withNote } from "../items.js";
import { counted, type Fields, fieldsOf, itemsIn } from "../fields.js";
import { kindNamed } from "../metadata/manifest.js";
import { episodeId } from "../metadata/ids.js";
import { type Metadata, numberIn } from "../metadata/metadata.js";
import type { FileContext } from "./single-file.js";

const ID = /"id"\s{0,9}:\s{0,9}(?:"([^"\\]+)"|(\d+))/i;
const SCRIPT_MARK = /"kind": ?"script"|(?:\\n|")\p{Lu}{2,30}: /u;

const asInTable = fieldRenamer({ ...workHeadings, id: ["id", "(?:doc|document)id"], genres: ["genres?"] });

const ordinalOf = (value: unknown) => (typeof value === "string" ? numberIn(value) : undefined) ?? counted(value);

function dateOf(value: unknown): unknown {
  if (typeof value === "string") return dateIn(value) ?? (noteOnDate(value) ? null : counted(value));
  // pandas writes a date as milliseconds since 1970.
  const isInstant = typeof value === "number" && value % 86_400_000 === 0 && value !== 0 && Math.abs(value) < 1e14;
  return isInstant ? dateAt(value) : value;
}

/** In the types that a document has, from the looser ways in which files write them. */
function typed({ series, season, episode, released, genres, cast, ...rest }: Fields): Fields {
  return {
    ...rest,
    series: typeof series === "string" ? series.trim() : series,
    season: ordinalOf(season),
    episode: ordinalOf(episode),
    released: dateOf(released),
    genres: typeof genres === "string" ? itemsIn(genres) : genres,
    cast: membersOf(cast),
  };
}

/** A record that is no document, to be published as it is. Its kind is a guess unless it was stated. */
function unreadable(
  json: string,
  id: unknown,
  source: FileContext,
  kind?: Kind,
  defaultId = false,
): Unreadable | undefined {
  const key = typeof id === "number" ? String(id) : id;
  if (typeof key !== "string" || key === "" || key.length > limits.idLength) return undefined;
  return {
    kind: kind ?? (SCRIPT_MARK.test(json) ? "script" : "summary"),
    id: key,
    source: source.realPath,
    defaultId,
    value: Buffer.from(json),
  };
}

/** A record of fields as a document. Its own fields win over the flags, which speak of the whole file. */
export async function documentOf(
  place: string,
  fields: Fields,
  source: FileContext,
  fallbackId?: string,
): Promise<Item> {
  const stated = Object.entries(fields).filter(([name, value]) => value != null && (value !== "" || name === "text"));
  const record: Fields = { ...source.given, id: undefined, ...Object.fromEntries(stated) };
  const prose =
    (record.text ?? record.content) ? undefined : (record.summary ?? record.plot ?? record.synopsis ?? record.overview);
  const kind = kindNamed(record.kind) ?? source.options.kind ?? (prose ? "summary" : undefined);
  const work = typed(record);
  const id = record.id ?? episodeId(work as Metadata) ?? fallbackId;
  if (id === undefined) throw new InputError('it has no "id": add one, or its series, season and episode');
  const defaultId = record.id === undefined;
  const input = { ...work, id, text: prose ?? record.text, source: source.realPath };
  try {
    const item = await checkDocument(place, toDocument(input), { kind, defaultId });
    return withNote(item, noteOnDate(fields.writtenDate ?? fields.released ?? record.writtenDate));
  } catch (error) {
    return refusal(place, error, unreadable(JSON.stringify(input), id, source, kind, defaultId));
  }
}

async function recordIn(place: string, json: string, source: FileContext): Promise<Item> {
  let fields: Fields | undefined;
  try {
    fields = asInTable(fieldsOf(parseJson(json)));
    if (fields.speaker !== undefined) {
      throw new InputError(
        "it is one speech, not a document: save the speeches as CSV with a speaker and a line column",
      );
    }
    return await documentOf(place, fields, source);
  } catch (error) {
    const [, quoted, id = quoted] = (fields ? undefined : ID.exec(json)) ?? [];
    return refusal(place, error, unreadable(json, id, source, source.options.kind));
  }
}

export async function* jsonLinesIn(source: FileContext): AsyncGenerator<Item> {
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
export async function* jsonIn(source: FileContext): AsyncGenerator<Item> {
  const text = await textIn(source.path, source.options.encoding);
  if (/^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text.slice(0, 1 << 20))) return yield* jsonLinesIn(source);
  if (!/^\s*\[/.test(text)) return yield recordIn(source.path, text, source);
  const records = parseJson(text) as unknown[];
  source.expect(records.length);
  for (const [index, record] of records.entries()) {
    yield recordIn(`${source.path}, record ${index + 1}`, JSON.stringify(record), source);
  }
}
