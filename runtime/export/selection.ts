import { select, type Selector, sql } from "../analytics/sql.js";
import { inScopes, scopeNamed, workNamed } from "../editorial/lookups/works.js";
import { Refusal } from "../editorial/refusal.js";

/** The part of the archive that an export is limited to. */
export interface Selection {
  scope: string;
  /** Set for one work of several in the scope. */
  episode?: { document: string; characters: ReadonlySet<string> };
}

export async function selectionOf(
  tables: Selector,
  { series, work }: { series?: string; work?: string },
): Promise<Selection | undefined> {
  if (series !== undefined && work !== undefined) throw new Refusal("give either a series or a work");
  if (work === undefined) return series === undefined ? undefined : { scope: await scopeNamed(tables, series) };
  const { scope, document } = (await workNamed(tables, work))[0]!;
  const others = await select(
    tables,
    sql`SELECT 1 FROM headings WHERE ${inScopes([scope])} AND document != ${document} LIMIT 1`,
  );
  if (others.length === 0) return { scope };
  const cast = await select<{ seriesCharacter: string }>(
    tables,
    sql`SELECT seriesCharacter FROM assignments WHERE document = ${document} AND scope = ${scope}`,
  );
  return { scope, episode: { document, characters: new Set(cast.map(({ seriesCharacter }) => seriesCharacter)) } };
}
