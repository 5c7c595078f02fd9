import type { Kind } from "../../../schemas/records.js";
import { joined, raw, select, type Selector, type Sql, sql } from "../../analytics/sql.js";
import { SIZE } from "../lookups/characters.js";
import type { Criteria, Term } from "./criteria.js";
import { asksOfWorks, characterFilter, kindProbability, pairFilter, poleValue, workFilter } from "./filters.js";

export interface Candidate {
  /** A `characterId`, as text because it has 64 bits. */
  id: string;
  /** For each condition on words, the document that meets it most often and the character's index there. */
  sources: Array<{ kind: Kind; document: string; position: number }>;
}

export const hasIdOf = (candidates: Candidate[]): Sql =>
  sql`characterId IN (SELECT arrayJoin(JSONExtract(${`[${candidates.map(({ id }) => id).join()}]`}, 'Array(UInt64)')))`;

/** In a part of this size, a word must come twice to count as much as one use does in a small part. */
const LARGE_PART = 60;
/** Past this, a larger part is no better a hit, or a series' regulars would head every list. */
const PROMINENT_PART = 200;

const NOTHING = raw("");

const hashOf = ({ role, word }: Term) => sql`xxHash32(${`${role} ${word}`})`;

const listOf = (items: Sql[]) => sql`[${joined(items, ", ")}]`;

/** For each character who meets every condition on words, how often they meet each, and where. */
function wordUses(criteria: Criteria): Sql {
  const hashes = listOf(criteria.terms.flat().map(hashOf));
  const uses = criteria.terms.map((either) =>
    joined(
      either.map((term) => sql`countEqual(own, ${hashOf(term)})`),
      " + ",
    ),
  );
  const sources = criteria.terms.map((_, index) => sql`argMax(source, (uses[${index + 1}], source))`);
  return sql`
    SELECT owner AS characterId, sumForEach(uses) AS allUses,
      CAST(${listOf(sources)}, 'Array(Tuple(kind String, document String, position UInt32))') AS sources
    FROM (
      SELECT argMax(characterId, (time, version)) AS owner, any(nameUses) AS uses, any(nameSource) AS source
      FROM (SELECT arrayJoin(nameIds) AS nameId, characterId, time, version FROM assignments_versions WHERE NOT deleted) AS owners
      JOIN (
        SELECT nameId, ${listOf(uses)} AS nameUses, (toString(kind), document, position - 1) AS nameSource
        FROM (
          SELECT kind, document, terms, nameIds FROM works_versions FINAL
          WHERE hasAny(arrayFlatten(terms), ${hashes}) AND ${workFilter(criteria)})
        ARRAY JOIN terms AS own, nameIds AS nameId, arrayEnumerate(nameIds) AS position
        WHERE hasAny(own, ${hashes})
      ) AS said USING nameId
      GROUP BY nameId)
    GROUP BY owner HAVING NOT has(allUses, 0)`;
}

/** For each character who is all of the kinds to one other, how sure that is. */
const ties = (criteria: Criteria) => sql`
  SELECT subjectId AS characterId, max(${joined(criteria.kinds.map(kindProbability), " * ")}) AS sureness
  FROM relations_versions WHERE ${pairFilter(criteria)} GROUP BY characterId`;

const scopesWithWork = (criteria: Criteria) => sql`
  SELECT cityHash64(if(placed.scope = '', own.scope, placed.scope))
  FROM (SELECT kind, document, scope FROM works_versions WHERE ${workFilter(criteria)}) AS own
  LEFT ANY JOIN placements AS placed ON own.kind = placed.kind AND own.document = placed.document`;

/** How well each condition is met, from 0 to 1, times how prominent the part is. */
function scoreOf({ terms, poles, kinds, personas }: Criteria): Sql {
  const strengths = [
    ...terms.map((_, index) => sql`allUses[${index + 1}] / (allUses[${index + 1}] + 1 + size / ${LARGE_PART})`),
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
      SELECT toString(parts.characterId) AS id, ${raw(hasWords ? "sources" : "[] AS sources")}
      FROM (
        SELECT characterId, ${SIZE} AS size, traits, probability FROM characters_versions
        WHERE ${characterFilter(criteria)}
        ${!hasWords && asksOfWorks(criteria) ? sql`AND scopeId IN (${scopesWithWork(criteria)})` : NOTHING}
      ) AS parts
      ${hasWords ? sql`JOIN (${wordUses(criteria)}) AS spoken ON parts.characterId = spoken.characterId` : NOTHING}
      ${criteria.kinds.length > 0 ? sql`JOIN (${ties(criteria)}) AS tied ON parts.characterId = tied.characterId` : NOTHING}
      ORDER BY ${scoreOf(criteria)} DESC, size DESC, parts.characterId LIMIT ${limit}
      SETTINGS join_algorithm = 'hash', query_plan_join_swap_table = 0`,
  );
}
