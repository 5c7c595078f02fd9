import Papa from "papaparse";
import {
  type DialogueRow,
  dialogueRows,
  dialogueTable,
  workHeadings,
} from "../../../operators/scripts/tables/dialogue-table.js";
import { hasHeader, readTable } from "../../../operators/scripts/tables/table.js";
import { InputError, messageOf } from "../../../schemas/errors.js";
import { withDatesSettled } from "../metadata/dates.js";
import { textIn } from "../files.js";
import { type Item, refusal } from "../items.js";
import type { Fields } from "../fields.js";
import { episodeId, partId, pathId } from "../metadata/ids.js";
import { type Metadata, metadataOfCells, metadataOfPath } from "../metadata/metadata.js";
import { documentOf } from "./records.js";
import { documentIn, type FileContext } from "./single-file.js";

const SUMMARY = "(?:plot)?(?:summary|synopsis)|plot";

const summaryTable = {
  headings: {
    ...workHeadings,
    title: [...workHeadings.title, "name"],
    id: ["id", "(?:document|film|movie|wikipedia|wiki|imdb)id"],
    genres: ["genres?"],
    text: [SUMMARY, "text|description|overview"],
  },
  required: ["text"] as const,
};

function holdsSummaries(text: string, { options: { kind, columns } }: FileContext): boolean {
  if (kind) return kind === "summary";
  if (hasHeader(text, dialogueTable, columns)) return false;
  return (
    hasHeader(text, { headings: { text: [SUMMARY] }, required: ["text"] }, columns) ||
    hasHeader(text, { headings: { text: summaryTable.headings.text, work: ["id|title"] }, required: ["text", "work"] })
  );
}

function partOf(place: string, source: FileContext, own: Metadata, work: Metadata, body: Fields): Promise<Item> {
  return documentOf(place, { ...work, ...body, id: own.id }, source, partId(source, work.series, own));
}

async function* summariesIn(text: string, source: FileContext): AsyncGenerator<Item> {
  const rowsById = new Map<string, number>();
  const rows = withDatesSettled(readTable(text, summaryTable, source.options.columns));
  source.expect(rows.length);
  for (const { row, text: summary = "", ...cells } of rows) {
    const place = `${source.path}, row ${row}`;
    try {
      const own = metadataOfCells(cells);
      const name = own.id ?? own.title ?? own.episode;
      if (name === undefined) throw new InputError("it has no id, title or episode: add a column for one");
      const work = { ...source.given, ...own };
      const id = own.id ?? episodeId(work) ?? partId(source, work.series, own);
      if (rowsById.has(id)) throw new InputError(`row ${rowsById.get(id)} is also "${id}": give each its own id`);
      rowsById.set(id, row);
      yield await partOf(place, source, own, work, { kind: "summary", text: summary });
    } catch (error) {
      yield refusal(place, error);
    }
  }
}

function metadataOfRow(cells: Parameters<typeof metadataOfCells>[0], row: number): Metadata {
  try {
    return metadataOfCells(cells);
  } catch (error) {
    throw new InputError(`row ${row}: ${messageOf(error)}`);
  }
}

/** The rows of each episode, or of each film when only titles tell them apart. */
function worksOf(rows: readonly DialogueRow[]): Array<[Metadata, DialogueRow[]]> {
  for (const field of ["series", "season", "episode"] as const) {
    const lacking = rows.find((row) => !row[field]);
    if (lacking && rows.some((row) => row[field]))
      throw new InputError(`row ${lacking.row} has no ${field}: fill it in`);
  }
  const works = new Map<string, [Metadata, DialogueRow[]]>();
  for (const row of rows) {
    const { series, season, episode, title } = row;
    const own = metadataOfRow({ series, season, episode, title }, row.row);
    const key = JSON.stringify([own.series, own.season, own.episode ?? own.title]).toUpperCase();
    if (!works.has(key)) works.set(key, [metadataOfCells(row), []]);
    works.get(key)![1].push(row);
  }
  return [...works.values()];
}

async function* episodesIn(rows: readonly DialogueRow[], source: FileContext): AsyncGenerator<Item> {
  const works = worksOf(rows);
  source.expect(works.length);
  const { episode, title, ...shared } = metadataOfPath(source.path);
  const named = works.length > 1 ? shared : { ...shared, episode, title };
  for (const [own, lines] of works) {
    // A file of episodes is a series, even when nothing names it.
    const series = own.episode === undefined ? undefined : pathId(source).split("/").at(-1);
    const work = { series, ...named, ...source.given, ...own };
    const table = [["scene", "speaker", "line"], ...lines.map(({ scene, speaker, line }) => [scene, speaker, line])];
    const body = { kind: "script", format: "csv", text: Papa.unparse(table, { newline: "\n" }) };
    const place = works.length > 1 ? `${source.path}, from row ${lines[0]!.row}` : source.path;
    yield partOf(place, source, works.length === 1 ? { ...own, id: source.given.id } : own, work, body);
  }
}

function documentsIn(text: string, source: FileContext): AsyncGenerator<Item> {
  if (holdsSummaries(text, source)) return summariesIn(text, source);
  const rows = withDatesSettled(dialogueRows(text, source.options.columns));
  const noneRecurs = new Set(rows.map(({ speaker }) => speaker)).size === rows.length;
  if (noneRecurs && rows.length > 5 && !source.options.kind) {
    throw new InputError("no speaker has two rows, so it may hold summaries: give --kind summary or --kind script");
  }
  return episodesIn(rows, source);
}

/** Reads a table of dialogue, with one document for each episode, or of summaries, with one for each row. */
export async function* tableIn(source: FileContext): AsyncGenerator<Item> {
  try {
    yield* documentsIn(await textIn(source.path, source.options.encoding), source);
  } catch (error) {
    const whole = await documentIn(source);
    yield refusal(source.path, error, whole.type === "refused" ? whole.unreadable : undefined);
  }
}
