import { basename } from "node:path";
import { workHeadings } from "../../../operators/scripts/tables/dialogue-table.js";
import { fieldRenamer } from "../../../operators/scripts/tables/table.js";
import { toDocument } from "../../../schemas/document.js";
import { InputError } from "../../../schemas/errors.js";
import { limits } from "../../../schemas/limits.js";
import type { Kind } from "../../../schemas/records.js";
import { membersOf } from "./cast-file.js";
import { checkDocument } from "./check.js";
import { dateAt, dateIn, noteOnDate } from "../metadata/dates.js";
import { type Item, refusal, type Unreadable, withNote } from "../items.js";
import { counted, type Fields, genresIn } from "../fields.js";
import { kindNamed } from "../metadata/manifest.js";
import { episodeId, partId, pathId } from "../metadata/ids.js";
import { type Metadata, metadataOfPath, numberIn } from "../metadata/metadata.js";
import type { FileContext } from "./file-context.js";

/** The names of a text that is known to be a summary. */
export const PROSE_FIELDS = ["summary", "plot", "synopsis", "overview"];

export interface WorkRecord {
  fields: Fields;
  /** Set for a catalogue's summary: what only its conventions say, which yields to the fields of any record. */
  defaults?: Fields;
}

const SCRIPT_MARK = /"kind": ?"script"|(?:\\n|")\p{Lu}{2,30}: /u;

const asInTable = fieldRenamer({ ...workHeadings, id: ["id", "(?:doc|document)id"], genres: ["genres?"] });

const ordinalOf = (value: unknown) => (typeof value === "string" ? numberIn(value) : undefined) ?? counted(value);

const stated = (fields: Fields): Fields =>
  Object.fromEntries(
    Object.entries(fields).filter(([name, value]) => value != null && (value !== "" || name === "text")),
  );

const proseOf = (record: Fields) => PROSE_FIELDS.map((field) => record[field]).find(Boolean);

/** Whether an episode has the marks of TMDB's, TVMaze's or OMDb's records. */
const isCatalogued = (record: Fields) => ["episode_number", "number", "seriesid"].some((field) => field in record);

function dateOf(value: unknown): unknown {
  if (typeof value === "string") return dateIn(value) ?? (noteOnDate(value) ? null : counted(value));
  // pandas writes a date as milliseconds since 1970.
  const isInstant = typeof value === "number" && value % 86_400_000 === 0 && value !== 0 && Math.abs(value) < 1e14;
  return isInstant ? dateAt(value) : value;
}

/** In the types that a document has, from the looser ways in which files write them. */
function typed({ series, season, episode, released, genres, cast, ...rest }: Fields): Fields {
  return {
    series: typeof series === "string" ? series.trim() : series,
    season: ordinalOf(season),
    episode: ordinalOf(episode),
    released: dateOf(released),
    genres: genresIn(genres),
    cast: membersOf(cast),
    ...rest,
  };
}

/** A record that is no document, to be published as it is. Its kind is a guess unless it was stated. */
export function unreadableRecord(
  json: string,
  id: unknown,
  file: FileContext,
  kind?: Kind,
  defaultId = false,
): Unreadable | undefined {
  const key = typeof id === "number" ? String(id) : id;
  if (typeof key !== "string" || key === "" || key.length > limits.idLength) return undefined;
  return {
    kind: kind ?? (SCRIPT_MARK.test(json) ? "script" : "summary"),
    id: key,
    source: file.realPath,
    defaultId,
    value: Buffer.from(json),
  };
}

/** A record of fields as a document. Its own fields win over the flags, which speak of the whole file. */
export async function documentOf(place: string, fields: Fields, file: FileContext, fallbackId?: string): Promise<Item> {
  const record: Fields = Object.assign({}, file.given, { id: undefined }, stated(fields));
  const prose = (record.text ?? record.content) ? undefined : proseOf(record);
  const kind = kindNamed(record.kind) ?? file.options.kind ?? (prose ? "summary" : undefined);
  const work = typed(record);
  const id = record.id ?? episodeId(work as Metadata) ?? fallbackId;
  if (id === undefined) throw new InputError('it has no "id": add one, or its series, season and episode');
  const defaultId = record.id === undefined;
  const input = Object.assign(work, { id, text: prose ?? record.text, source: file.realPath });
  try {
    const item = await checkDocument(place, toDocument(input), { kind, defaultId });
    return withNote(item, noteOnDate(fields.writtenDate ?? fields.released ?? record.writtenDate));
  } catch (error) {
    return refusal(place, error, unreadableRecord(JSON.stringify(input), id, file, kind, defaultId));
  }
}

/** An episode of a catalogue's export that names no series belongs with the others of its file. */
function seriesOfFile({ seriesid }: Fields, file: FileContext): string {
  return metadataOfPath(file.path).series ?? String(seriesid ?? basename(pathId(file)));
}

/** A JSON record as a document. It may name its fields as a table's columns are named. */
export async function recordItem(
  place: string,
  { fields: written, defaults }: WorkRecord,
  file: FileContext,
): Promise<Item> {
  const own = asInTable(written);
  if (!defaults) return documentOf(place, own, file);
  if (!proseOf(own)) return { type: "skipped", place, cause: "it has no summary" };
  const fields = { ...stated(defaults), ...stated(file.given), id: undefined, ...stated(own) } as Fields;
  const isUnplaced = fields.series === undefined && fields.season !== undefined && isCatalogued(written);
  if (isUnplaced) fields.series = seriesOfFile(written, file);
  const work = typed(fields) as Metadata;
  if (!episodeId(work)) fields.id ??= own.imdbid ?? own.imdb_id ?? own.tmdb_id;
  const item = await documentOf(place, fields, file, work.title && partId(file, work.series, work));
  return withNote(
    item,
    isUnplaced ? `nothing names its series, so it is "${fields.series}": give --series` : undefined,
  );
}
