import { z } from "zod";
import { whole } from "../../schemas/api.js";
import { limits } from "../../schemas/limits.js";

export { PAIR_SIZE, PART_SIZE, WORK_ID } from "../../schemas/tables/indexes.js";

/**
 * One question about the archive. The HTTP API, its OpenAPI description, the page's types and Grafana's panels all
 * come from this. Values stand in the SQL only as `{name:Type}` parameters.
 */
export interface Query<Parameters extends z.ZodRawShape = z.ZodRawShape, Row extends z.ZodRawShape = z.ZodRawShape> {
  summary: string;
  parameters: Parameters;
  row: Row;
  sql: string;
}

/** A query with any number of rows. Its SQL orders them fully and holds `PAGE`. */
export const list = <Parameters extends z.ZodRawShape, Row extends z.ZodRawShape>(query: Query<Parameters, Row>) => ({
  ...query,
  paged: true as const,
});

/** A query with one row, or none if there is no such thing. */
export const one = <Parameters extends z.ZodRawShape, Row extends z.ZodRawShape>(query: Query<Parameters, Row>) => ({
  ...query,
  paged: false as const,
});

export const PAGE = "LIMIT {limit:UInt32} OFFSET {offset:UInt32}";

export const IN_SERIES = "({series:String} = '' OR series = {series:String})";

/** The same for characters, whose table is ordered by scope. */
export const IN_SERIES_SCOPE = "({series:String} = '' OR scope = {series:String})";

/** The same for the indexes of characters and pairs. */
export const IN_SERIES_INDEX = "({series:String} = '' OR scopeId = cityHash64({series:String}))";

/**
 * A condition that every work of a scope meets, and few others do. The tables of works and appearances are not ordered
 * by scope, so finding the ids first spares merging them whole.
 */
export const everInScope = (scope: string) => `document IN (
  SELECT document FROM work_index WHERE scopeId = cityHash64(${scope})
  UNION ALL SELECT document FROM placements_versions WHERE scope = ${scope})`;

/** A condition on `headings`. */
export const inScope = (scope: string) => `scope = ${scope} AND ${everInScope(scope)}`;

/** These columns of the works of a series, or of all. For all, `series`, `scope` and `place` are not as placed. */
export const worksInSeries = (columns: string) => `(
  SELECT ${columns} FROM work_index FINAL WHERE {series:String} = ''
  UNION ALL
  SELECT ${columns} FROM headings WHERE {series:String} != '' AND series IS NOT NULL AND ${inScope("{series:String}")})`;

/** The current rows that meet a condition on their key. The others are dropped before the merge, which costs the most. */
export const currentRows = (table: string, onKey: string) => `${table} FINAL PREWHERE ${onKey}`;

/** The current assignments of a scope. More conditions may follow. */
export const assignmentsIn = (scope: string) =>
  `${currentRows("assignments_versions", everInScope(scope))} WHERE scope = ${scope}`;

/** The index of the appearances in a series, or in all. */
export const APPEARANCES_IN_SERIES = currentRows(
  "appearance_index",
  `({series:String} = '' OR workId IN (
    SELECT workId FROM headings WHERE {series:String} != '' AND series IS NOT NULL AND ${inScope("{series:String}")}))`,
);

/** An array as a set, for after IN. */
export const setOf = (array: string) => `(SELECT arrayJoin(${array}))`;

/** The scopes that have these ids, of which an index keeps no more. */
export const scopesWith = (scopeIds: string) => `(
  SELECT DISTINCT scope FROM (
    SELECT scope, scopeId FROM work_index UNION ALL SELECT scope, cityHash64(scope) FROM placements_versions)
  WHERE scopeId IN ${setOf(scopeIds)})`;

/** Joined to rows that have one of these scopes, it gives them the `workTitle` of a work that is in no series. */
export const workTitlesOf = (scopeIds: string) => `LEFT JOIN (
  SELECT scope,
    toNullable(concat(ifNull(max(title), max(document)), ifNull(concat(' (', left(min(released), 4), ')'), ''))) AS workTitle
  FROM (SELECT scope, series, document, title, released FROM work_index WHERE scopeId IN ${setOf(scopeIds)}
    ORDER BY version DESC LIMIT 1 BY kind, document)
  WHERE series IS NULL GROUP BY scope) AS titles USING scope`;

/** A search of vectors ranks this many by their quantised form, and then those by their own. */
export const CANDIDATES = "2 * ({limit:UInt32} + {offset:UInt32}) + 20";

/** Of a character or an appearance. Records from before display names have only their key. */
export const displayNameOr = (key: string) => `ifNull(displayName, ${key}) AS displayName`;

/** 0 where it is undefined. Vectors of two models may not even be of one length. */
export const cosine = (first: string, second: string) =>
  `ifNotFinite(1 - cosineDistance(${first}, arrayResize(${second}, length(${first}))), 0)`;

/** Several times as quick as `cosine`, for ordering rows whose vectors are known to be as long as `own`. */
export const distanceTo = (own: string) => `cosineDistance(quantised, ${own})`;

/** An array of words that the source itself holds. Never give it a user's. */
export const literals = (words: readonly string[]) => `[${words.map((word) => `'${word}'`).join(", ")}]`;

export const count = z.int();
export const time = z.iso.datetime();
export const kind = z.enum(["script", "summary"]);
export const personaId = z.int().nullable();
export const shares = z.array(z.object({ persona: z.int(), probability: z.number() }));

export const traits = z.record(z.string(), z.number()).describe("each from -1 to 1; left out where unclear");
export const corrections = z.array(z.string()).describe("the types of the editors' corrections that it follows");

// A scope or a walk-on's name may hold a document's id.
export const name = z
  .string()
  .min(1)
  .max(limits.idLength + 2 * limits.nameLength);

export const anySeries = z.string().max(name.maxLength!).default("").describe("only this series");
export const anyPersona = whole(-1).default(-1).describe("only this persona; -1 for all");
export const scope = name.describe("a series, or KIND:ID for a document that has none");

export const WORK = "kind, document, scope, title, series, season, episode, released";
export const workColumns = {
  kind,
  document: z.string(),
  scope: z.string(),
  title: z.string().nullable(),
  series: z.string().nullable(),
  season: z.int().nullable(),
  episode: z.int().nullable(),
  released: z.string().nullable(),
};
