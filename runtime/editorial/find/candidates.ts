import { characterIdOf, WORK_ID } from "../../../schemas/tables/indexes.js";
import { joined, raw, select, type Selector, type Sql, sql } from "../../analytics/sql.js";
import { PAIR_SIZE } from "../lookups/pairs.js";
import type { Criteria, Term } from "./criteria.js";
import { asksOfWorks, characterFilter, kindProbability, pairFilter, poleValue, workFilter } from "./filters.js";

export interface Candidate {
  /** A `characterId`, as text because it has 64 bits. */
  id: string;
  /** For each condition on words, the `nameId` under which the character meets it most often. */
  sources: string[];
}

const idList = (ids: string[]) => sql`(SELECT arrayJoin(JSONExtract(${`[${ids.join()}]`}, 'Array(UInt64)')))`;

export const hasIdOf = (candidates: Array<{ id: string }>): Sql =>
  sql`characterId IN ${idList(candidates.map(({ id }) => id))}`;

export const isSourceOf = (candidates: Candidate[]): Sql =>
  sql`nameId IN ${idList(candidates.flatMap(({ sources }) => sources))}`;

/** In a part of this size, a word must come twice to count as much as one use does in a small part. */
const LARGE_PART = 60;
/** Past this, a larger part is no better a hit, or a series' regulars would head every list. */
const PROMINENT_PART = 200;

/** A pair of this size counts half as much as two leads. */
const SLIGHT_PAIR = 8;

const NOTHING = raw("");

const hashOf = ({ role, word }: Term) => sql`xxHash32(${`${role} ${word}`})`;

/** One piece for each condition on words, which names that condition's columns by its number. */
const forEachCondition = ({ terms }: Criteria, piece: (n: Sql, either: Term[]) => Sql, separator = ", ") =>
  joined(
    terms.map((either, index) => piece(raw(String(index)), either)),
    separator,
  );

/**
 * For each character who meets every condition on words, how often they meet each, and where. A name belongs to whoever
 * its latest assignment says. Only numbers are aggregated, which is several times quicker than arrays or text.
 */
function wordUses(criteria: Criteria): Sql {
  const hashes = (terms: Term[]) => joined(terms.map(hashOf), ", ");
  const each = (piece: (n: Sql, either: Term[]) => Sql) => forEachCondition(criteria, piece);
  return sql`
    SELECT owner AS characterId, ${each((n) => sql`sum(uses${n}) AS allUses${n}, argMax(nameId, uses${n}) AS source${n}`)}
    FROM (
      SELECT nameId, argMax(characterId, bitShiftLeft(toUInt128(toUnixTimestamp64Milli(time)), 64) + version) AS owner,
        ${each((n) => sql`any(count${n}) AS uses${n}`)}
      FROM (SELECT arrayJoin(nameIds) AS nameId, characterId, time, version FROM assignments_versions WHERE NOT deleted) AS owners
      JOIN (
        SELECT nameId, ${each((n, either) => sql`sumIf(uses, term IN (${hashes(either)})) AS count${n}`)}
        FROM word_index FINAL WHERE term IN (${hashes(criteria.terms.flat())})
          AND revisionId IN (SELECT revisionId FROM work_index FINAL WHERE ${workFilter(criteria)})
        GROUP BY nameId
      ) AS said USING nameId
      GROUP BY nameId)
    GROUP BY owner HAVING ${forEachCondition(criteria, (n) => sql`allUses${n} > 0`, " AND ")}`;
}

/** For each character who is all of the kinds to one other, how sure that is and how much there is between them. */
const ties = (criteria: Criteria) => sql`
  SELECT ${raw(characterIdOf("scopeId", "subjectId"))} AS characterId, max(${joined(criteria.kinds.map(kindProbability), " * ")} * ${PAIR_SIZE} / (${PAIR_SIZE} + ${SLIGHT_PAIR})) AS sureness
  FROM pair_index WHERE ${pairFilter(criteria)} GROUP BY characterId`;

const scopesWithWork = (criteria: Criteria) => sql`
  SELECT scopeId FROM work_index WHERE ${workFilter(criteria)}
  UNION ALL
  SELECT cityHash64(scope) FROM placements_versions
  WHERE ${raw(WORK_ID)} IN (SELECT workId FROM work_index WHERE ${workFilter(criteria)})`;

/** How well each condition is met, from 0 to 1, times how prominent the part is. */
function scoreOf(criteria: Criteria): Sql {
  const { terms, poles, kinds, personas } = criteria;
  const strengths = [
    ...(terms.length > 0
      ? [forEachCondition(criteria, (n) => sql`allUses${n} / (allUses${n} + 1 + size / ${LARGE_PART})`, " * ")]
      : []),
    ...poles.map(poleValue),
    ...(kinds.length > 0 ? [raw("sureness")] : []),
    ...(personas ? [raw("probability")] : []),
  ];
  return joined([sql`log(2 + least(size, ${PROMINENT_PART}))`, ...strengths], " * ");
}

/**
 * The best of the characters who may meet the criteria. Merging away replaced rows would take most of the time, so it
 * reads them too: it misses no one, but may give one twice, or one who no longer fits.
 */
export function rankCandidates(tables: Selector, criteria: Criteria, limit: number): Promise<Candidate[]> {
  const hasWords = criteria.terms.length > 0;
  return select(
    tables,
    sql`
      SELECT toString(parts.characterId) AS id, [${forEachCondition(criteria, (n) => sql`toString(source${n})`)}] AS sources
      FROM (
        SELECT * FROM character_index
        WHERE ${characterFilter(criteria)}
        ${!hasWords && asksOfWorks(criteria) ? sql`AND scopeId IN (${scopesWithWork(criteria)})` : NOTHING}
      ) AS parts
      ${hasWords ? sql`JOIN (${wordUses(criteria)}) AS spoken ON parts.characterId = spoken.characterId` : NOTHING}
      ${criteria.kinds.length > 0 ? sql`JOIN (${ties(criteria)}) AS tied ON parts.characterId = tied.characterId` : NOTHING}
      ORDER BY ${scoreOf(criteria)} DESC, size DESC, parts.characterId LIMIT ${limit}
      SETTINGS join_algorithm = 'hash', query_plan_join_swap_table = 0`,
  );
}
