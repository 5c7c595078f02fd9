import { groupBy } from "../../../operators/lists.js";
import { KINDS } from "../../../schemas/kinds.js";
import type { Character } from "../../../schemas/records.js";
import { select, type Selector, sql } from "../../analytics/sql.js";
import { kindProbability } from "../find/filters.js";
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
  /** For each main part, the keys of all with whom it has a pair. */
  partners: Map<string, string[]>;
  /** Among the leads, each in one direction, the busiest first. Those that have a probable kind may be left out. */
  pairs: SizedPair[];
}

/** Names are checked among this many of a scope's largest parts, and answers among `LEADS`. */
export const MAIN_PARTS = 40;
export const LEADS = 8;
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

export async function partsOfScopes(tables: Selector, scopes: string[]): Promise<ScopeParts[]> {
  const parts = await select<Part>(
    tables,
    sql`SELECT scope, ${CHARACTER_NAMES}, gender, appearances, mentions, persona, mixture, corrections, ${SIZE} AS size
        FROM characters_versions FINAL PREWHERE scope IN ${scopes} WHERE mergedInto IS NULL AND NOT walkOn
        ORDER BY size DESC, character LIMIT ${PARTS_READ} BY scope`,
  );
  const partsByScope = groupBy(parts, ({ scope }) => scope);
  const casts = [...partsByScope.values()];
  const largest = (count: number) =>
    casts.flatMap((own) => own.slice(0, count).map(({ scope, character }) => [scope, character] as const));
  const [met, pairs] = await Promise.all([
    select<{ scope: string; subject: string; objects: string[] }>(
      tables,
      sql`SELECT series AS scope, subject, groupArray(object) AS objects FROM relations_versions FINAL
          PREWHERE document = '' AND (series, subject) IN ${largest(MAIN_PARTS)} GROUP BY series, subject`,
    ),
    select<SizedPair>(
      tables,
      sql`SELECT ${PAIR}, ${PAIR_SIZE} AS size FROM relations_versions FINAL
          PREWHERE document = '' AND subject < object
            AND (series, subject) IN ${largest(LEADS)} AND (series, object) IN ${largest(LEADS)}
            AND coupleId IN (SELECT coupleId FROM pair_index WHERE NOT isBackward AND ${kindProbability(KINDS)} = 0
              AND scopeId IN (SELECT cityHash64(arrayJoin(JSONExtract(${JSON.stringify(scopes)}, 'Array(String)')))))
          ORDER BY size DESC, subject, object`,
    ),
  ]);
  const [metByScope, pairsByScope] = [groupBy(met, ({ scope }) => scope), groupBy(pairs, ({ scope }) => scope)];
  return Array.from(partsByScope, ([scope, own]) => ({
    parts: own,
    partners: new Map(metByScope.get(scope)?.map(({ subject, objects }) => [subject, objects])),
    pairs: pairsByScope.get(scope) ?? [],
  }));
}
