import { squeeze } from "../../operators/scripts/lines.js";
import { type Columns, isMissing, readTable, type TableForm } from "../../operators/scripts/tables/table.js";
import { InputError } from "../../schemas/errors.js";
import { parseJson } from "../parse-json.js";
import { nameParts, textIn } from "./files.js";

export type Fields = Record<string, unknown>;

/** An object's fields, whatever the letter case of their names. */
export function fieldsOf(value: unknown): Fields {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError("expected a JSON object");
  }
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name.trim().toLowerCase(), field]));
}

/** A whole number that was written as text becomes a number, and a mark for a missing one becomes null. */
export function counted(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const text = value.trim();
  return /^\d{1,9}(?:[.,]0+)?$/.test(text) ? parseInt(text) : text === "" || isMissing(text) ? null : value;
}

/** The items of a list in one cell: "a; b", or as Python prints it, ['a', 'b'] or [{'id': 1, 'name': 'a'}]. */
export function itemsIn(cell: string): string[] {
  const literal = cell.startsWith("[{") ? /name['"]: ?(['"])(.{1,200}?)\1(?=[,}])/g : /(['"])(.{1,200}?)\1(?=[,\]])/g;
  const items = /^\[[{'"]/.test(cell) ? [...cell.matchAll(literal)].map((match) => match[2]!) : cell.split(/[,;|[\]]/);
  return items.map(squeeze).filter(Boolean);
}

/** The value of a JSON file, or the list of the rows of a table or of JSON Lines. */
export async function listIn<Field extends string>(
  path: string,
  form: TableForm<Field>,
  { encoding, columns }: { encoding?: string; columns?: Columns },
  mostBytes?: number,
): Promise<unknown> {
  const text = await textIn(path, encoding, mostBytes);
  const { extension } = nameParts(path);
  if (extension === "jsonl") return text.match(/\S[^\r\n]*/g)!.map(parseJson);
  return extension === "json" || /^\s*[[{]/.test(text) ? parseJson(text) : readTable(text, form, columns);
}
