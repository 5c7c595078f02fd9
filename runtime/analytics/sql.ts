import { chunksOf } from "../../operators/lists.js";
import type { Database } from "./database.js";

/** What a question needs of ClickHouse, which may be in another process. */
export type Selector = Pick<Database, "select">;

/** A list, of texts or of tuples of them, can follow IN. */
type Value = string | number | readonly string[] | ReadonlyArray<readonly string[]>;

/** A piece of a query. Its values never become part of its text: they are parameters. */
export class Sql {
  constructor(
    readonly texts: readonly string[],
    readonly values: ReadonlyArray<Sql | Value>,
  ) {}
}

export const sql = (texts: TemplateStringsArray, ...values: Array<Sql | Value>): Sql => new Sql(texts, values);

/** For text that this program wrote. */
export const raw = (text: string): Sql => new Sql([text], []);

export const joined = (pieces: readonly Sql[], separator: string): Sql =>
  new Sql([...pieces.map((_, index) => (index === 0 ? "" : separator)), ""], pieces);

export const allOf = (conditions: readonly Sql[]): Sql => sql`(${joined([raw("true"), ...conditions], " AND ")})`;

export const anyOf = (conditions: readonly Sql[]): Sql => sql`(${joined([raw("false"), ...conditions], " OR ")})`;

function placeholder(name: string, value: Value): string {
  if (typeof value === "string") return `{${name}:String}`;
  if (typeof value === "number") return `{${name}:${Number.isInteger(value) ? "Int64" : "Float64"}}`;
  const type = typeof value[0] === "object" ? `Tuple(${value[0].map(() => "String").join(", ")})` : "String";
  return `JSONExtract({${name}:String}, 'Array(${type})')`;
}

export function select<Row>(tables: Selector, query: Sql): Promise<Row[]> {
  const parameters: Record<string, string | number> = {};
  let count = 0;
  function textOf(piece: Sql | Value): string {
    if (piece instanceof Sql)
      return piece.texts.reduce((text, next, index) => text + textOf(piece.values[index - 1]!) + next);
    const name = `p${count++}`;
    parameters[name] = typeof piece === "object" ? JSON.stringify(piece) : piece;
    return placeholder(name, piece);
  }
  return tables.select<Row>(textOf(query), parameters);
}

/** A server takes parameters in the address, so a long list of keys goes in parts. */
const KEYS_PER_QUERY = 200;

/** The rows for any number of keys. With none, nothing is asked. */
export async function selectFor<Row, Key>(
  tables: Selector,
  keys: readonly Key[],
  queryOf: (keys: Key[]) => Sql,
): Promise<Row[]> {
  const parts = await Promise.all(chunksOf(keys, KEYS_PER_QUERY).map((part) => select<Row>(tables, queryOf(part))));
  return parts.flat();
}
