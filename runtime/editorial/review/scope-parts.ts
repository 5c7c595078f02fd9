import { groupBy } from "../../../operators/lists.js";
import type { Character } from "../../../schemas/records.js";
import { select, type Selector, sql } from "../../analytics/sql.js";
import { CHARACTER_NAMES, type CharacterNames, SIZE } from "../lookups/characters.js";
import { PAIR, PAIR_SIZE, type PairRow } from "../lookups/pairs.js";

export type Part = CharacterNames &
  Pick<Character, "scope" | "gender" | "appearances" | "mentions" | "persona" | "mixture" | "corrections"> & {
    size: number;
  };

export type SizedPair = PairRow & { size: number };

/** What the review of one scope rests on. */
export interface ScopeParts {
  /** The largest first. */
  parts: Part[];
  /** In both directions, the busiest first. */
  pairs: SizedPair[];
}

/** Of each scope. */
const PARTS_READ = 300;

/** The scopes with the largest parts. A replaced row may have the say in this, which does no harm. */
export async function largestScopes(tables: Selector, limit: number): Promise<string[]> {
  const rows = await select<{ scope: string }>(
    tables,
    sql`SELECT scope FROM (SELECT scope, ${SIZE} AS size FROM characters_versions ORDER BY size DESC, characterId LIMIT ${100 * limit})
        GROUP BY scope ORDER BY max(size) DESC, scope LIMIT ${limit}`,
  );
  return rows.map(({ scope }) => scope);
}

/** `leads` is how many of each scope's largest parts have their pairs read. */
export async function partsOfScopes(tables: Selector, scopes: string[], leads: number): Promise<ScopeParts[]> {
  const largest = (limit: number) => sql`
    FROM characters WHERE scope IN ${scopes} AND mergedInto IS NULL AND NOT walkOn
    ORDER BY ${SIZE} DESC, character LIMIT ${limit} BY scope`;
  const [parts, pairs] = await Promise.all([
    select<Part>(
      tables,
      sql`SELECT scope, ${CHARACTER_NAMES}, gender, appearances, mentions, persona, mixture, corrections, ${SIZE} AS size
          ${largest(PARTS_READ)}`,
    ),
    select<SizedPair>(
      tables,
      sql`SELECT ${PAIR}, ${PAIR_SIZE} AS size FROM relations
          WHERE (series, subject) IN (SELECT scope, character ${largest(leads)}) AND document = ''
          ORDER BY size DESC, subject, object`,
    ),
  ]);
  const pairsByScope = groupBy(pairs, ({ scope }) => scope);
  return Array.from(
    groupBy(parts, ({ scope }) => scope),
    ([scope, own]) => ({ parts: own, pairs: pairsByScope.get(scope) ?? [] }),
  );
}
