import { reviewCharacters, type Suggestion } from "../../../operators/characters/series/review.js";
import { groupBy } from "../../../operators/lists.js";
import { keyOf } from "../../../schemas/keys.js";
import { KINDS } from "../../../schemas/kinds.js";
import type { Character } from "../../../schemas/records.js";
import { select, selectFor, type Selector, sql } from "../../analytics/sql.js";
import { kindProbability } from "../find/filters.js";
import { SIZE } from "../lookups/characters.js";
import { PAIR, PAIR_SIZE, type PairRow } from "../lookups/pairs.js";

export type Part = Pick<
  Character,
  "scope" | "character" | "aliases" | "gender" | "appearances" | "mentions" | "corrections"
> & {
  displayName: string;
  size: number;
  /** The likeliest personas of a lead who has none. */
  mixture: Character["mixture"];
};

export type SizedPair = PairRow & { size: number };

/** What the review of one scope rests on. */
export interface ScopeParts {
  /** The largest first. */
  parts: Part[];
  /** Likely duplicates of a main part, and main parts that may be no one. */
  doubtfulNames: Suggestion[];
  /** Among the leads, each in one direction, the busiest first. Those that have a probable kind may be left out. */
  pairs: SizedPair[];
}

/** Names are checked among this many of a scope's largest parts, and answers among `LEADS`. */
const MAIN_PARTS = 40;
export const LEADS = 8;
/** Of each scope. */
const PARTS_READ = 300;
/** A smaller part is not worth an editor's time. */
const SMALLEST_PART = 5;

export const largest = (parts: Part[], count: number): Part[] =>
  parts.slice(0, count).filter(({ size }) => size >= SMALLEST_PART);

/** The scopes with the largest parts. A replaced row may have the say in this, which does no harm. */
export async function largestScopes(tables: Selector, limit: number): Promise<string[]> {
  const rows = await select<{ scope: string }>(
    tables,
    sql`SELECT scope FROM (SELECT scope, ${SIZE} AS size FROM characters_versions ORDER BY size DESC, characterId LIMIT ${100 * limit})
        GROUP BY scope ORDER BY max(size) DESC, scope LIMIT ${limit}`,
  );
  return rows.map(({ scope }) => scope);
}

const partsOf = (tables: Selector, scopes: string[]) =>
  select<Part>(
    tables,
    sql`SELECT scope, character, ifNull(displayName, character) AS displayName, aliases, gender, appearances, mentions,
          corrections, ${SIZE} AS size, row_number() OVER (PARTITION BY scope ORDER BY size DESC, character) AS rank,
          arraySlice(mixture, 1, if(persona IS NULL AND rank <= ${LEADS}, 3, 0)) AS mixture
        FROM characters_versions FINAL PREWHERE scope IN ${scopes} WHERE mergedInto IS NULL AND NOT walkOn
        QUALIFY rank <= ${PARTS_READ} ORDER BY size DESC, character`,
  );

function unsurePairsAmong(tables: Selector, scopes: string[], leads: Part[]): Promise<SizedPair[]> {
  const keys = leads.map(({ scope, character }) => [scope, character] as const);
  const ids = (texts: string[]) => sql`(SELECT cityHash64(arrayJoin(${[...new Set(texts)]})))`;
  const leadIds = ids(leads.map(({ character }) => character));
  return select(
    tables,
    sql`SELECT ${PAIR}, ${PAIR_SIZE} AS size FROM relations_versions FINAL
        PREWHERE coupleId IN (SELECT coupleId FROM pair_index WHERE NOT isBackward AND scopeId IN ${ids(scopes)}
            AND subjectId IN ${leadIds} AND objectId IN ${leadIds} AND ${kindProbability(KINDS)} = 0)
          AND (series, subject) IN ${keys}
        WHERE (series, object) IN ${keys} AND subject < object
        ORDER BY size DESC, subject, object`,
  );
}

/** Two who deal with each other are two people. Of the merges that are left for a name, the likeliest stands. */
async function doubtfulNamesOf(tables: Selector, casts: Map<string, Part[]>): Promise<Map<string, Suggestion[]>> {
  const suggested = [...casts].flatMap(([scope, parts]) => {
    const mains = new Set(largest(parts, MAIN_PARTS).map(({ character }) => character));
    return reviewCharacters(parts, (character) => mains.has(character)).map((each) => ({ scope, ...each }));
  });
  const pairs = await selectFor<Pick<PairRow, "scope" | "subject" | "object">, string[]>(
    tables,
    suggested.flatMap((each) =>
      each.type === "merge"
        ? [
            [each.scope, each.character, each.into],
            [each.scope, each.into, each.character],
          ]
        : [],
    ),
    (some) => sql`SELECT series AS scope, subject, object FROM relations_versions FINAL
                  PREWHERE (series, subject, object) IN ${some} AND document = ''`,
  );
  const met = new Set(
    pairs.flatMap(({ scope, subject, object }) => [keyOf(scope, subject, object), keyOf(scope, object, subject)]),
  );
  const open = suggested.filter(
    (each) => each.type === "hide" || !met.has(keyOf(each.scope, each.character, each.into)),
  );
  const likeliest = Array.from(
    groupBy(open, ({ scope, character }) => keyOf(scope, character)).values(),
    ([first]) => first!,
  );
  return groupBy(likeliest, ({ scope }) => scope);
}

export async function partsOfScopes(tables: Selector, scopes: string[]): Promise<ScopeParts[]> {
  const casts = groupBy(await partsOf(tables, scopes), ({ scope }) => scope);
  const leads = [...casts.values()].flatMap((parts) => largest(parts, LEADS));
  if (leads.length === 0) return [];
  const [pairs, names] = await Promise.all([unsurePairsAmong(tables, scopes, leads), doubtfulNamesOf(tables, casts)]);
  const pairsByScope = groupBy(pairs, ({ scope }) => scope);
  return Array.from(casts, ([scope, parts]) => ({
    parts,
    doubtfulNames: names.get(scope) ?? [],
    pairs: pairsByScope.get(scope) ?? [],
  }));
}
