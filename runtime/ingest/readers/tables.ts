import { basename, extname, join } from "node:path";
import Papa from "papaparse";
import { groupBy } from "../../../operators/lists.js";
import {
  type DialogueRow,
  dialogueRows,
  dialogueTable,
  workHeadings,
} from "../../../operators/scripts/tables/dialogue-table.js";
import { hasHeader, readTable } from "../../../operators/scripts/tables/table.js";
import { InputError, messageOf } from "../../../schemas/errors.js";
import type { Fields } from "../fields.js";
import { sheetsIn, textIn } from "../files.js";
import { type Item, refusal } from "../items.js";
import { withDatesSettled } from "../metadata/dates.js";
import { episodeId, partId, pathId } from "../metadata/ids.js";
import { type Metadata, metadataOfCells, metadataOfPath } from "../metadata/metadata.js";
import type { FileContext } from "./file-context.js";
import { documentOf } from "./record.js";
import { documentIn } from "./single-file.js";

/** A table as CSV, and where it is. */
export interface Table {
  text: string;
  place: string;
  file: FileContext;
  /** Its name, when it is one of several in a workbook. */
  sheet?: string;
}

const SUMMARY = "(?:plot)?(?:summary|synopsis)|plot";

const summaryTable = {
  headings: {
    ...workHeadings,
    title: [...workHeadings.title, "name"],
    id: ["id", "(?:document|film|movie|wikipedia|wiki|imdb)id"],
    number: ["number"],
    genres: ["genres?"],
    text: [SUMMARY, "text|description|overview"],
  },
  required: ["text"] as const,
  numbers: ["number"] as const,
};

function holdsSummaries({ text, file }: Table): boolean {
  const { kind, columns } = file.options;
  if (kind) return kind === "summary";
  if (hasHeader(text, dialogueTable, columns)) return false;
  return (
    hasHeader(text, { headings: { text: [SUMMARY] }, required: ["text"] }, columns) ||
    hasHeader(text, { headings: { text: summaryTable.headings.text, work: ["id|title"] }, required: ["text", "work"] })
  );
}

/** A sheet counts as a file in a folder that has the workbook's name. */
const asFile = ({ file, sheet }: Table): FileContext =>
  sheet === undefined ? file : { ...file, path: join(file.path.slice(0, -extname(file.path).length), `${sheet}.csv`) };

function partOf(place: string, file: FileContext, own: Metadata, work: Metadata, body: Fields): Promise<Item> {
  return documentOf(place, { ...work, ...body, id: own.id }, file, partId(file, work.series, own));
}

async function* summariesIn(table: Table): AsyncGenerator<Item> {
  const file = asFile(table);
  const rowsById = new Map<string, number>();
  const rows = withDatesSettled(readTable(table.text, summaryTable, file.options.columns));
  file.expect(rows.length);
  for (const { row, text = "", number, ...cells } of rows) {
    const place = `${table.place}, row ${row}`;
    try {
      // Beside a season, as in TVMaze's lists, a bare number is the episode's.
      const own = metadataOfCells({ episode: cells.season && number, ...cells });
      const name = own.id ?? own.title ?? own.episode;
      if (name === undefined) throw new InputError("it has no id, title or episode: add a column for one");
      const work = { ...file.given, ...own };
      const id = own.id ?? episodeId(work) ?? partId(file, work.series, own);
      if (rowsById.has(id)) throw new InputError(`row ${rowsById.get(id)} is also "${id}": give each its own id`);
      rowsById.set(id, row);
      yield await partOf(place, file, own, work, { kind: "summary", text });
    } catch (error) {
      yield refusal(place, error);
    }
  }
}

/** Equal for the rows of an episode, or of a film when only titles tell them apart. */
function workKey({ series, season, episode, title, row }: DialogueRow): string {
  try {
    const own = metadataOfCells({ series, season, episode, title });
    return JSON.stringify([own.series, own.season, own.episode ?? own.title]).toUpperCase();
  } catch (error) {
    throw new InputError(`row ${row}: ${messageOf(error)}`);
  }
}

function worksOf(rows: readonly DialogueRow[]): DialogueRow[][] {
  for (const field of ["series", "episode"] as const) {
    const lacking = rows.find((row) => !row[field]);
    if (lacking && rows.some((row) => row[field]))
      throw new InputError(`row ${lacking.row} has no ${field}: fill it in`);
  }
  return [...groupBy(rows, workKey).values()];
}

/** One script for each episode or film of a table of dialogue. */
export async function* episodesIn(table: Table): AsyncGenerator<Item> {
  const file = asFile(table);
  const rows = withDatesSettled(dialogueRows(table.text, file.options.columns));
  const noneRecurs = new Set(rows.map(({ speaker }) => speaker)).size === rows.length;
  if (noneRecurs && rows.length > 5 && !file.options.kind) {
    throw new InputError("no speaker has two rows, so it may hold summaries: give --kind summary or --kind script");
  }
  const works = worksOf(rows);
  file.expect(works.length);
  const { episode, title = episode === undefined ? table.sheet : undefined, ...shared } = metadataOfPath(file.path);
  const named = works.length > 1 ? shared : { ...shared, episode, title };
  for (const lines of works) {
    const own = metadataOfCells(lines[0]!);
    // A file of episodes is a series, even when nothing names it.
    const series = (own.episode ?? (table.sheet && episode)) === undefined ? undefined : basename(pathId(table.file));
    const work = { series, ...named, ...file.given, ...own };
    const cells = [["scene", "speaker", "line"], ...lines.map(({ scene, speaker, line }) => [scene, speaker, line])];
    const body = { kind: "script", format: "csv", text: Papa.unparse(cells, { newline: "\n" }) };
    const place = works.length > 1 ? `${table.place}, from row ${lines[0]!.row}` : table.place;
    const isWholeFile = works.length === 1 && table.sheet === undefined;
    yield partOf(place, file, isWholeFile ? { ...own, id: file.given.id } : own, work, body);
  }
}

const documentsIn = (table: Table) => (holdsSummaries(table) ? summariesIn(table) : episodesIn(table));

/** Reads a table of dialogue, with one document for each episode, or of summaries, with one for each row. */
export async function* tableIn(file: FileContext): AsyncGenerator<Item> {
  try {
    yield* documentsIn({ text: await textIn(file.path, file.options.encoding), place: file.path, file });
  } catch (error) {
    const whole = await documentIn(file);
    yield refusal(file.path, error, whole.type === "refused" ? whole.unreadable : undefined);
  }
}

/** Reads each sheet of a workbook that is such a table. */
export async function* workbookIn(file: FileContext): AsyncGenerator<Item> {
  const sheets = (await sheetsIn(file.path)).map(({ name, csv }) => {
    const table = { text: csv, place: `${file.path}, sheet "${name}"`, file };
    const form = holdsSummaries(table) ? summaryTable : dialogueTable;
    return { name, table, isInput: hasHeader<string>(csv, form, file.options.columns) };
  });
  const inputs = sheets.filter(({ isInput }) => isInput).length;
  for (const [index, { name, table, isInput }] of sheets.entries()) {
    try {
      // Where no sheet can be read, the first one's fault says why.
      if (isInput || (inputs === 0 && index === 0))
        yield* documentsIn({ ...table, sheet: inputs > 1 ? name : undefined });
      else yield { type: "skipped", place: table.place, cause: "it has no header of dialogue or summaries" };
    } catch (error) {
      yield refusal(table.place, error);
    }
  }
}
