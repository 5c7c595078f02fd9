import { keyOf } from "../../../schemas/keys.js";
import type { Kind } from "../../../schemas/records.js";
import { searchTextOf } from "../../../schemas/search-text.js";
import { groupBy } from "../../../operators/lists.js";
import { raw, select, selectFor, type Selector, type Sql, sql } from "../../analytics/sql.js";
import { NotFound, Refusal } from "../refusal.js";
import { quoted } from "../wording.js";
import { hasName, nearest, theNearestAre } from "./nearest.js";

export interface WorkName {
  kind: Kind;
  document: string;
  title: string | null;
  season: number | null;
  episode: number | null;
  released: string | null;
}

export interface Work extends WorkName {
  scope: string;
  series: string | null;
  genres: string[];
}

export const WORK_NAME = raw("kind, document, title, season, episode, released");
export const WORK = sql`${WORK_NAME}, scope, series, genres`;

/** Such as "S2E4", "S2E4 The Squall" or "Casablanca (1942)". */
export function labelOf({ document, title, season, episode, released }: Omit<WorkName, "kind">): string {
  if (episode !== null) return `${season === null ? "" : `S${season}`}E${episode} ${title ?? ""}`.trim();
  return (title ?? document) + (released === null ? "" : ` (${released.slice(0, 4)})`);
}

/** The id of the work that a scope stands for, unless it is a series. */
export const documentOfScope = (scope: string): string | undefined => /^(?:script|summary):(.+)$/s.exec(scope)?.[1];

/** What to call some documents and scopes. */
export class Labels {
  private constructor(private readonly byId: Map<string, string>) {}

  static of(works: readonly Omit<WorkName, "kind">[]): Labels {
    // Of a script and its summary, often only one has a title.
    const titledLast = works.toSorted((one, other) => Number(one.title !== null) - Number(other.title !== null));
    return new Labels(new Map(titledLast.map((work) => [work.document, labelOf(work)])));
  }

  static async load(tables: Selector, scopes: string[], documents: string[] = []): Promise<Labels> {
    const ids = new Set([...scopes.flatMap((scope) => documentOfScope(scope) ?? []), ...documents]);
    const query = (some: string[]) => sql`SELECT ${WORK_NAME} FROM work_index FINAL WHERE document IN ${some}`;
    return Labels.of(await selectFor<WorkName, string>(tables, [...ids], query));
  }

  work(document: string): string {
    return this.byId.get(document) ?? document;
  }

  scope(scope: string): string {
    const document = documentOfScope(scope);
    return document === undefined ? scope : this.work(document);
  }
}

export const worksWithIds = (tables: Selector, ids: readonly string[]): Promise<Work[]> =>
  selectFor(tables, ids, (some) => sql`SELECT ${WORK} FROM headings WHERE document IN ${some} ORDER BY document, kind`);

/** As `everInScope`, for several. */
export const everInScopes = (scopes: readonly string[]): Sql => sql`document IN (
  SELECT document FROM work_index WHERE scope IN ${scopes} UNION ALL SELECT document FROM placements_versions WHERE scope IN ${scopes})`;

/** A condition on `headings`. */
export const inScopes = (scopes: readonly string[]): Sql => sql`scope IN ${scopes} AND ${everInScopes(scopes)}`;

/** The series whose names pass a test, largest first. */
export async function seriesThat(tables: Selector, passes: (name: string) => boolean): Promise<string[]> {
  const everNamed = await select<{ series: string }>(
    tables,
    sql`SELECT DISTINCT series FROM (SELECT series FROM work_index UNION ALL SELECT series FROM placements_versions) WHERE series IS NOT NULL`,
  );
  const current = await selectFor<{ scope: string }, string>(
    tables,
    everNamed.map(({ series }) => series).filter(passes),
    (some) => sql`SELECT scope FROM headings WHERE ${inScopes(some)} GROUP BY scope ORDER BY count() DESC, scope`,
  );
  return current.map(({ scope }) => scope);
}

export const seriesNamed = async (tables: Selector, text: string): Promise<string | undefined> =>
  seriesAmong(text, await seriesThat(tables, (name) => hasName(text, [name])));

export const seriesAmong = (text: string, series: readonly string[]): string | undefined =>
  series.includes(text) ? text : series.find((each) => hasName(text, [each]));

/** A title may end in its year, as in "Batman (1989)". */
async function worksTitled(tables: Selector, text: string): Promise<Work[]> {
  const titles = [text, text.replace(/\s*\(\d{4}\)$/, "")].map((title) => searchTextOf([title]));
  const found = await select<Work>(
    tables,
    sql`SELECT ${WORK} FROM headings WHERE document IN (SELECT document FROM work_index WHERE searchText IN ${titles})
        ORDER BY released, document, kind`,
  );
  const namesOf = ({ title, released }: Work) => (title === null ? [] : [title, `${title} (${released?.slice(0, 4)})`]);
  const ids = new Set(found.filter((work) => hasName(text, namesOf(work))).map(({ document }) => document));
  return found.filter(({ document }) => ids.has(document));
}

async function nearestTitles(tables: Selector, text: string): Promise<string[]> {
  const alike = await select<WorkName>(
    tables,
    sql`SELECT ${WORK_NAME} FROM work_index FINAL
        ORDER BY ngramDistance(searchText, ${searchTextOf([text])}), document LIMIT 50`,
  );
  return alike.map((work) => (work.episode === null ? labelOf(work) : (work.title ?? work.document)));
}

async function notFound(tables: Selector, text: string, what: string, series: string[] = []): Promise<NotFound> {
  const names = nearest(text, [...series, ...(await nearestTitles(tables, text))], (name) => [name]);
  return new NotFound(`no ${what} is called ${quoted(text)}.${theNearestAre(names)}`);
}

const MOST_LISTED = 10;

/** The documents of the one work that has this id, KIND:ID or title: a script, a summary or both. */
async function documentsNamed(tables: Selector, text: string): Promise<Work[]> {
  const id = documentOfScope(text);
  const withId = await worksWithIds(tables, id === undefined ? [text] : [text, id]);
  const found = withId.length > 0 ? withId : await worksTitled(tables, text);
  // A script and a summary of one id are different works when they stand in different scopes.
  const works = [...groupBy(found, ({ scope, document }) => keyOf(scope, document)).values()];
  const meant = works.find((documents) => documents.some(({ kind, document }) => `${kind}:${document}` === text));
  if (meant || works.length <= 1) return meant ?? found;
  const choices = works.slice(0, MOST_LISTED).map((documents) => {
    const { series, kind, document } = documents[0]!;
    return `\n  ${kind}:${document}  ${series === null ? "" : `${series} `}${Labels.of(documents).work(document)}`;
  });
  throw new Refusal(`${works.length} works are called ${quoted(text)}. Give the id of one:${choices.join("")}`);
}

export async function workNamed(tables: Selector, text: string): Promise<Work[]> {
  const documents = await documentsNamed(tables, text);
  if (documents.length === 0) throw await notFound(tables, text, "work");
  return documents;
}

/** A series by its name, or else one work with its `documents`. */
export async function seriesOrWorkNamed(
  tables: Selector,
  text: string,
): Promise<{ scope: string; documents?: Work[] }> {
  const scope = documentOfScope(text) === undefined ? await seriesNamed(tables, text) : undefined;
  if (scope !== undefined) return { scope };
  const documents = await documentsNamed(tables, text);
  if (documents.length === 0)
    throw await notFound(tables, text, "series or work", await seriesThat(tables, () => true));
  return { scope: documents[0]!.scope, documents };
}

/** The scope of a series or a work, by any of its names. */
export async function scopeNamed(tables: Selector, text: string): Promise<string> {
  const known = await select(tables, sql`SELECT 1 FROM characters WHERE scope = ${text} LIMIT 1`);
  return known.length > 0 ? text : (await seriesOrWorkNamed(tables, text)).scope;
}
