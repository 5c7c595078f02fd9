import { squeeze } from "../../operators/scripts/lines.js";
import { type Columns, isMissing, readTable, type TableForm } from "../../operators/scripts/tables/table.js";
import { InputError } from "../../schemas/errors.js";
import { parseJson } from "../parse-json.js";
import { nameParts, sheetsIn, textIn } from "./files.js";

export type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** An object's fields, whatever the letter case of their names. */
export function fieldsOf(value: unknown): Fields {
  if (!isObject(value)) throw new InputError("expected a JSON object");
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name.trim().toLowerCase(), field]));
}

/** A whole number that was written as text becomes a number, and a mark for a missing one becomes null. */
export function counted(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const text = value.trim();
  return /^\d{1,9}(?:[.,]0+)?$/.test(text)
    ? parseInt(text)
    : /^(?:none|unknown|undefined|[-–—?]*)$/i.test(text) || isMissing(text)
      ? null
      : value;
}

/** The items of a list in one cell: "a; b", or as Python prints it, ['a', 'b'] or [{'id': 1, 'name': 'a'}]. */
export function itemsIn(cell: string): string[] {
  const literal = cell.startsWith("[{") ? /name['"]: ?(['"])(.{1,200}?)\1(?=[,}])/g : /(['"])(.{1,200}?)\1(?=[,\]])/g;
  const items = /^\[[{'"]/.test(cell) ? [...cell.matchAll(literal)].map((match) => match[2]!) : cell.split(/[,;|[\]]/);
  return items.map(squeeze).filter(Boolean);
}

const NO_GENRE =
  /^[\p{P} ]*(?:unknown|none|null|nan?|n\/a|undefined|unspecified|not (?:available|specified|known)|no genres?(?: listed)?|tb[ad])?[\p{P} ]*$/iu;

/** Genres from a cell, or from a list of names or of objects with names, less the words that stand for having none. */
export function genresIn<Other>(value: string | Other): string[] | Other {
  if (typeof value !== "string" && !Array.isArray(value)) return value as Other;
  const genres = Array.isArray(value) ? value.map((genre) => genre?.name ?? genre) : itemsIn(value as string);
  return genres.filter((genre) => genre != null && !NO_GENRE.test(genre));
}

/** The value of a JSON file, or the list of the rows of a table or of JSON Lines. */
export async function listIn<Field extends string>(
  path: string,
  form: TableForm<Field>,
  { encoding, columns }: { encoding?: string; columns?: Columns },
  mostBytes?: number,
): Promise<unknown> {
  const { extension } = nameParts(path);
  if (extension === "xlsx") return readTable((await sheetsIn(path, mostBytes))[0]!.csv, form, columns);
  const text = await textIn(path, encoding, mostBytes);
  if (extension === "jsonl") return text.match(/\S[^\r\n]*/g)!.map(parseJson);
  return extension === "json" || /^\s*[[{]/.test(text) ? parseJson(text) : readTable(text, form, columns);
}
