import Papa from "papaparse";
import { InputError } from "../../schemas/errors.js";

/** For each field, the headings that its column may have, the surest first. Each pattern must match a whole heading. */
export type Headings<Field extends string> = Record<Field, readonly string[]>;

export interface TableForm<Field extends string> {
  headings: Headings<Field>;
  /** The fields that hold words. The header is the first row that names them all. */
  required: readonly NoInfer<Field>[];
}

/** The user's choice of a heading for a field. */
export type Columns = Readonly<Partial<Record<string, string>>>;

export type Row<Field extends string> = Partial<Record<Field, string>> & { row: number };

const DELIMITERS = [",", "\t", ";", "|"];
const ROWS_SEARCHED_FOR_HEADER = 30;

const plain = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\d#]/gu, "");

function candidates(header: readonly string[], patterns: readonly string[], chosen: string | undefined): number[][] {
  const headings = header.map(plain);
  const tests = chosen ? [plain(chosen)] : patterns;
  return tests
    .map((pattern) => new RegExp(`^(?:${pattern})$`))
    .map((pattern) => headings.flatMap((heading, column) => (pattern.test(heading) ? [column] : [])));
}

function findHeader<Field extends string>(text: string, form: TableForm<Field>, columns: Columns) {
  const opening = text.slice(0, 1 << 16);
  for (const delimiter of DELIMITERS) {
    const { data } = Papa.parse<string[]>(opening, { delimiter, preview: ROWS_SEARCHED_FOR_HEADER });
    const names = (row: string[], field: Field) => candidates(row, form.headings[field], columns[field]).flat().length;
    const index = data.findIndex((row) => form.required.every((field) => names(row, field) > 0));
    if (index >= 0) return { delimiter, index };
  }
  return undefined;
}

export const hasHeader = <Field extends string>(text: string, form: TableForm<Field>, columns: Columns = {}): boolean =>
  findHeader(text, form, columns) !== undefined;

function cellsOf(text: string, delimiter: string): string[][] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  if (!errors[0]) return data;
  // Tab-separated files often have no quoting, so a quotation mark in them is only text.
  if (delimiter === "\t") return Papa.parse<string[]>(text, { delimiter, fastMode: true }).data;
  throw new InputError(`row ${errors[0].row! + 1} has a stray quotation mark: close it, or double it inside a cell`);
}

function columnsOf<Field extends string>(header: string[], body: string[][], form: TableForm<Field>, chosen: Columns) {
  const holdsWords = (column: number) => body.some((row) => /\p{L}/u.test(row[column] ?? ""));
  return (Object.keys(form.headings) as Field[]).flatMap((field): Array<[Field, number]> => {
    const required = form.required.includes(field);
    // A column called "line" may only number the lines.
    const [column, rival] =
      candidates(header, form.headings[field], chosen[field])
        .map((tier) => (required ? tier.filter(holdsWords) : tier))
        .find((tier) => tier.length > 0) ?? [];
    const remedy = `rename a column, or choose one with --columns ${field}=HEADING`;
    if (rival !== undefined) {
      throw new InputError(`"${header[column!]}" and "${header[rival]}" could both be the ${field} column: ${remedy}`);
    }
    if (column === undefined && required) throw new InputError(`its ${field} column holds no words: ${remedy}`);
    return column === undefined ? [] : [[field, column]];
  });
}

/** Reads CSV or TSV below its header, whatever its separator and whatever titles stand above. Empty cells are left out. */
export function readTable<Field extends string>(
  written: string,
  form: TableForm<Field>,
  chosen: Columns = {},
): Array<Row<Field>> {
  const text = written.replace(/\r\n?/g, "\n");
  const { delimiter, index } = findHeader(text, form, chosen) ?? {};
  if (delimiter === undefined || index === undefined) {
    const example = form.required.map((field) => `${field}=HEADING`).join(",");
    const wanted = form.required.map((field) => `a "${field}" column`).join(" and ");
    throw new InputError(`no header row names ${wanted}: add one, or choose with --columns ${example}`);
  }
  const [header = [], ...body] = cellsOf(text, delimiter).slice(index);
  const isHeader = (cells: string[]) => header.every((heading, column) => cells[column] === heading);
  const filled = body.map((cells) => (isHeader(cells) ? [] : cells));
  const columns = columnsOf(header, filled, form, chosen);
  return filled.flatMap((cells, place) => {
    const row = index + place + 2;
    if (cells.slice(header.length).some((cell) => cell.trim())) {
      throw new InputError(`row ${row} has more cells than the header: quote a cell that holds the separator`);
    }
    const values = columns.map(([field, column]) => [field, cells[column]?.trim()]).filter(([, value]) => value);
    return values.length > 0 ? [{ ...Object.fromEntries(values), row }] : [];
  });
}
