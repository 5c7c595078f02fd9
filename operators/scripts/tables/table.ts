import Papa from "papaparse";
import { InputError } from "../../../schemas/errors.js";
import { OverLimit, readerLimits } from "../limits.js";

/** For each field, the headings that its column may have, the surest first. Each pattern must match a whole heading. */
export type Headings<Field extends string> = Record<Field, readonly string[]>;

export interface TableForm<Field extends string> {
  headings: Headings<Field>;
  /** The fields that hold words. The header is the first row that names them all. */
  required: readonly NoInfer<Field>[];
  /** The fields that may fill several columns, whose cells are joined with semicolons. */
  lists?: readonly NoInfer<Field>[];
  /** The fields that are read only from a column of numbers or times. Of several such, the first counts. */
  numbers?: readonly NoInfer<Field>[];
}

/** The user's choice of a heading for a field. */
export type Columns = Readonly<Partial<Record<string, string>>>;

export type Row<Field extends string> = Partial<Record<Field, string>> & { row: number };

const DELIMITERS = [",", "\t", ";", "|"];
const ROWS_SEARCHED_FOR_HEADER = 30;

/** How R, pandas, spreadsheets and databases write an empty cell. */
export const isMissing = (cell: string): boolean => /^(?:NA|#?N\/A|n\/a|NaN|nan|<NA>|NULL|null|\\N)$/.test(cell);

/** A rule under the header, or a fence around the table. */
const isRule = (cells: string[]) => cells.every((cell) => /^\s*(?::?-{3,}:?|`{3})?\s*$/.test(cell));

const plain = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\d#]/gu, "");

const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`);

function candidates(header: readonly string[], patterns: readonly string[], chosen: string | undefined): number[][] {
  const headings = header.map(plain);
  const tests = chosen ? [plain(chosen)] : patterns;
  return tests
    .map(whole)
    .map((pattern) => headings.flatMap((heading, column) => (pattern.test(heading) ? [column] : [])));
}

/** The columns that have one of these headings, the surest first. */
export const columnsHeaded = (header: readonly string[], patterns: readonly string[]): number[] =>
  candidates(header, patterns, undefined).flat();

/** Gives an object's fields the names of the columns that they stand for, and keeps the others. */
export function fieldRenamer(headings: Headings<string>): (fields: Record<string, unknown>) => Record<string, unknown> {
  const tests = Object.entries(headings).map(([field, patterns]) => [field, patterns.map(whole)] as const);
  // The records of a file mostly have the same names, so the last answer is kept.
  let last: { names: string; sources: Array<[field: string, name: string]> } | undefined;
  function sourcesAmong(names: string[]): Array<[field: string, name: string]> {
    return tests.flatMap(([field, tiers]) => {
      const [name] = tiers.flatMap((test) => names.find((each) => test.test(plain(each))) ?? []);
      return name === undefined ? [] : [[field, name]];
    });
  }
  return (fields) => {
    const given = Object.keys(fields).filter((name) => fields[name] != null);
    const names = JSON.stringify(given);
    if (last?.names !== names) last = { names, sources: sourcesAmong(given) };
    const renamed = { ...fields };
    for (const [field, name] of last.sources) renamed[field] = fields[name];
    return renamed;
  };
}

function findHeader<Field extends string>(text: string, form: TableForm<Field>, columns: Columns) {
  const opening = text.slice(0, 1 << 16);
  // R's `write.table` quotes every cell and parts them with spaces.
  for (const delimiter of /^"[^"\n]*" "/.test(opening) ? [" ", ...DELIMITERS] : DELIMITERS) {
    const { data } = Papa.parse<string[]>(opening, { delimiter, preview: ROWS_SEARCHED_FOR_HEADER });
    const names = (row: string[], field: Field) => candidates(row, form.headings[field], columns[field]).flat().length;
    const index = data.findIndex((row) => form.required.every((field) => names(row, field) > 0));
    if (index >= 0) return { delimiter, index, spaced: data[index]!.slice(1).every((cell) => cell.startsWith(" ")) };
  }
  return undefined;
}

export const hasHeader = <Field extends string>(text: string, form: TableForm<Field>, columns: Columns = {}): boolean =>
  findHeader(text, form, columns) !== undefined;

function parsed(text: string, options: Papa.ParseConfig): Papa.ParseResult<string[]> {
  const result = Papa.parse<string[]>(text, { ...options, preview: readerLimits.rows + 1 });
  if (result.data.length > readerLimits.rows) throw new OverLimit("it", readerLimits.rows, "rows", "split it");
  return result;
}

function checkCells(text: string, delimiter: string): void {
  const ends = new RegExp(`[\n${delimiter}]`, "g");
  for (let cells = 1; ends.test(text); cells++) {
    if (cells > readerLimits.values) throw new OverLimit("it", readerLimits.values, "cells", "split it");
  }
}

function cellsOf(text: string, delimiter: string): string[][] {
  checkCells(text, delimiter);
  const { data, errors } = parsed(text, { delimiter });
  // Tab-separated files often have no quoting, so a quotation mark in them is only text, and must not join two rows.
  const joinsRows = (cells: string[]) => cells.some((cell) => cell.includes("\n") && cell.includes("\t"));
  if (delimiter === "\t" && (errors[0] || data.some(joinsRows))) {
    return parsed(text, { delimiter, fastMode: true }).data;
  }
  if (!errors[0]) return data;
  const escaped = text.includes('\\"') && parsed(text, { delimiter, escapeChar: "\\" });
  if (escaped && !escaped.errors[0]) return escaped.data;
  throw new InputError(`row ${errors[0].row! + 1} has a stray quotation mark: close it, or double it inside a cell`);
}

function columnsOf<Field extends string>(header: string[], body: string[][], form: TableForm<Field>, chosen: Columns) {
  const holdsWords = (column: number) =>
    body.some((row) => /\p{L}/u.test(row[column] ?? "") && !isMissing(row[column]!));
  return (Object.keys(form.headings) as Field[]).flatMap((field): Array<[Field, number[]]> => {
    const required = form.required.includes(field);
    const tiers = candidates(header, form.headings[field], chosen[field]);
    if (form.lists?.includes(field)) return [[field, tiers.flat()]];
    if (form.numbers?.includes(field)) {
      const column = tiers.flat().find((each) => !holdsWords(each));
      return column === undefined ? [] : [[field, [column]]];
    }
    // A column called "line" may only number the lines.
    const [column, rival] =
      tiers.map((tier) => (required ? tier.filter(holdsWords) : tier)).find((tier) => tier.length > 0) ?? [];
    const remedy = `rename a column, or choose one with --columns ${field}=HEADING`;
    if (rival !== undefined) {
      throw new InputError(`"${header[column!]}" and "${header[rival]}" could both be the ${field} column: ${remedy}`);
    }
    if (column === undefined && required) throw new InputError(`its ${field} column holds no words: ${remedy}`);
    return column === undefined ? [] : [[field, [column]]];
  });
}

/** Reads CSV or TSV below its header, whatever its separator and whatever titles stand above. Empty cells are left out. */
export function readTable<Field extends string>(
  written: string,
  form: TableForm<Field>,
  chosen: Columns = {},
): Array<Row<Field>> {
  const text = written.replace(/\r\n?/g, "\n");
  const { delimiter, index, spaced } = findHeader(text, form, chosen) ?? {};
  if (delimiter === undefined || index === undefined) {
    const example = form.required.map((field) => `${field}=HEADING`).join(",");
    const wanted = form.required.map((field) => `a "${field}" column`).join(" and ");
    throw new InputError(`no header row names ${wanted}: add one, or choose with --columns ${example}`);
  }
  // A table typed with a space after each comma has one before its quotation marks too.
  const [header = [], ...body] = cellsOf(spaced ? text.replace(/, "(?!")/g, ',"') : text, delimiter).slice(index);
  const isHeader = (cells: string[]) => header.every((heading, column) => cells[column] === heading);
  const filled = body.map((cells) => (isHeader(cells) || isRule(cells) ? [] : cells));
  const rows = filled.filter((cells) => cells.length > 0);
  if (rows.length === 0) throw new InputError("it has no rows below its header");
  // R numbers the rows in a column that has no heading.
  if (rows.every((cells) => cells.length === header.length + 1 && /^\d+$/.test(cells[0]!))) header.unshift("");
  const columns = columnsOf(header, filled, form, chosen);
  return filled.flatMap((cells, place) => {
    const row = index + place + 2;
    if (cells.slice(header.length).some((cell) => cell.trim())) {
      throw new InputError(`row ${row} has more cells than the header: quote a cell that holds the separator`);
    }
    const cellAt = (column: number) => cells[column]?.trim() ?? "";
    const values = columns
      .map(([field, places]) => [
        field,
        places
          .map(cellAt)
          .filter((cell) => cell && !isMissing(cell))
          .join("; "),
      ])
      .filter(([, value]) => value);
    return values.length > 0 ? [Object.assign(Object.fromEntries(values), { row })] : [];
  });
}
