import { plainName } from "../../../schemas/search-text.js";
import { MARKED } from "../../../schemas/trait-poles.js";
import { allOf, anyOf, joined, raw, type Sql, sql } from "../../analytics/sql.js";
import type { Criteria, Pole } from "./criteria.js";

// The criteria as conditions on each table. They pick the candidates, and then check each one's current rows.

/** From `character_index`, which has a column for each trait. `criteriaOf` lets no other word through. */
export const poleValue = (poles: Pole[]): Sql =>
  sql`greatest(0, ${joined(
    poles.map(({ trait, sign }) => sql`${sign} * ${raw(trait)}`),
    ", ",
  )})`;

/** From `pair_index`, which has a column for each kind. `criteriaOf` lets no other word through. */
export const kindProbability = (kinds: string[]): Sql => raw(`(greatest(0, ${kinds.join(", ")}) / 100)`);

export const characterFilter = ({ poles, personas, genders, scope }: Criteria): Sql =>
  allOf([
    raw("NOT deleted AND NOT isMerged"),
    ...poles.map((either) => sql`${poleValue(either)} >= toFloat32(${MARKED})`),
    ...(personas ? [anyOf(personas.map((persona) => sql`shownPersona = ${persona}`))] : []),
    ...(genders ? [anyOf(genders.map((gender) => sql`genderId = xxHash32(${gender})`))] : []),
    ...(scope === undefined ? [] : [sql`scopeId = cityHash64(${scope})`]),
  ]);

export const pairFilter = ({ kinds, scope }: Criteria): Sql =>
  allOf([
    ...kinds.map((either) => sql`${kindProbability(either)} > 0`),
    ...(scope === undefined ? [] : [sql`scopeId = cityHash64(${scope})`]),
  ]);

export const asksOfWorks = ({ genres, years }: Criteria): boolean => genres.length > 0 || years !== undefined;

/** A genre is met by any that has its words, as "noir" is by "Film noir". */
export const hasGenre = (genre: string, asked: string): boolean => ` ${plainName(genre)} `.includes(` ${asked} `);

export const workFilter = ({ genres, years }: Criteria): Sql =>
  allOf([
    ...genres.map((either) => anyOf(either.map((genre) => sql`position(genreText, ${` ${genre} `}) > 0`))),
    ...(years ? [sql`toUInt16OrZero(left(released, 4)) BETWEEN ${years.first} AND ${years.last}`] : []),
  ]);
