import { readerLimits } from "../../operators/scripts/limits.js";
import { type Columns, readTable, type TableForm } from "../../operators/scripts/table.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { nameParts, textIn } from "./files.js";

export type Fields = Record<string, unknown>;

const depthOf = (value: unknown, depth = 0): number =>
  typeof value === "object" && value !== null && depth <= readerLimits.nesting
    ? Object.values(value).reduce((deepest: number, inner) => Math.max(deepest, depthOf(inner, depth + 1)), depth + 1)
    : depth;

export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`it is not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}`);
  }
  if (depthOf(value) <= readerLimits.nesting) return value;
  throw new InputError(`it is nested past the limit of ${readerLimits.nesting} levels`);
}

/** An object's fields, whatever the letter case of their names. */
export function fieldsOf(value: unknown): Fields {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError("expected a JSON object");
  }
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name.trim().toLowerCase(), field]));
}

/** A whole number that was written as text becomes a number. */
export const counted = (value: unknown): unknown =>
  typeof value === "string" && /^\d{1,9}(?:\.0+)?$/.test(value) ? Number(value) : value;

/** The value of a JSON file, or the list of the rows of a table or of JSON Lines. */
export async function listIn<Field extends string>(
  path: string,
  form: TableForm<Field>,
  { encoding, columns }: { encoding?: string; columns?: Columns },
): Promise<unknown> {
  const text = await textIn(path, encoding);
  if (nameParts(path).extension === "jsonl") return text.match(/\S[^\r\n]*/g)!.map(parseJson);
  return /^\s*[[{]/.test(text) ? parseJson(text) : readTable(text, form, columns);
}
