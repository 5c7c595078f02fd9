import { groupBy } from "../../../operators/lists.js";
import type { Page } from "../../../schemas/api.js";
import type { EpisodeNews, NewsEvent } from "../../../schemas/editorial/news.js";
import type { Kind, Shift, TurningPoint } from "../../../schemas/records.js";
import { select, type Selector, sql } from "../../analytics/sql.js";
import { SIZE } from "../lookups/characters.js";
import { PAIR, PAIR_SIZE, type PairRow } from "../lookups/pairs.js";
import { PersonaNames } from "../lookups/personas.js";
import { everInScopes, inScopes, Labels, seriesOrWorkNamed, WORK, type Work, workNamed } from "../lookups/works.js";
import { pageOf, type Paging } from "../paging.js";
import { NotFound, Refusal } from "../refusal.js";
import { quoted } from "../wording.js";
import { newCharacter, personaShift, type Someone, summaryOf, turningPoint } from "./events.js";

async function latestSeries(tables: Selector): Promise<string> {
  const query = sql`SELECT scope FROM headings WHERE series IS NOT NULL ORDER BY time DESC, scope LIMIT 1`;
  const [latest] = await select<{ scope: string }>(tables, query);
  if (!latest) throw new NotFound("the archive has no series, so nothing has changed from one episode to the next");
  return latest.scope;
}

/** Those who first take part in these episodes. Walk-ons and those who are only talked about are no news. */
async function newcomers(tables: Selector, scope: string, documents: string[]): Promise<NewsEvent[]> {
  const rows = await select<Someone & { kind: Kind; document: string; personaName: string | null }>(
    tables,
    sql`
      WITH story AS (SELECT kind, document, place FROM headings WHERE ${inScopes([scope])})
      SELECT scope, character, name, kind, document, personaName FROM (
        SELECT seriesCharacter, kind, document, personaName, size FROM (
          SELECT seriesCharacter, kind, document, personaName, ${SIZE} AS size FROM assignments_versions FINAL
          PREWHERE ${everInScopes([scope])} WHERE present
        ) AS appearances JOIN story USING (kind, document)
        ORDER BY place, size DESC LIMIT 1 BY seriesCharacter
      ) AS debuts JOIN (
        SELECT scope, character, ifNull(displayName, character) AS name FROM characters WHERE scope = ${scope} AND NOT walkOn
      ) AS known ON seriesCharacter = character
      WHERE document IN ${documents} ORDER BY size DESC, character`,
  );
  return rows.map((row) => newCharacter(row, row));
}

async function shifts(tables: Selector, scope: string): Promise<NewsEvent[]> {
  const [personas, rows] = await Promise.all([
    PersonaNames.load(tables),
    select<Someone & { shifts: Shift[] }>(
      tables,
      sql`SELECT scope, character, ifNull(displayName, character) AS name, shifts FROM characters
          WHERE scope = ${scope} AND mergedInto IS NULL AND notEmpty(shifts) ORDER BY ${SIZE} DESC, character`,
    ),
  ]);
  return rows.flatMap((row) => row.shifts.map((shift) => personaShift(row, shift, personas)));
}

async function turns(tables: Selector, scope: string): Promise<NewsEvent[]> {
  const rows = await select<PairRow & { turningPoints: TurningPoint[] }>(
    tables,
    sql`SELECT ${PAIR}, turningPoints FROM relations_versions FINAL
        PREWHERE series = ${scope} AND document = '' AND subject < object WHERE notEmpty(turningPoints)
        ORDER BY ${PAIR_SIZE} DESC, subject, object`,
  );
  return rows.flatMap((row) => row.turningPoints.map((point) => turningPoint(row, point)));
}

/**
 * What changed in each episode of a series, latest first, from its last or from `document`. A shift or a turn stands
 * at the episode where it began, which may be a few before the one that made it plain.
 */
export async function news(
  tables: Selector,
  { series, document, ...paging }: { series?: string; document?: string } & Paging,
): Promise<Page<EpisodeNews>> {
  const named = series === undefined ? undefined : await seriesOrWorkNamed(tables, series);
  const start = (document === undefined ? named?.documents : await workNamed(tables, document))?.[0];
  if (start?.series === null) throw new Refusal(`${quoted(document ?? series!)} is in no series`);
  const scope = named?.scope ?? start?.scope ?? (await latestSeries(tables));
  if (start && start.scope !== scope) throw new Refusal(`${quoted(start.document)} is not in ${scope}`);

  const story = await select<Work>(
    tables,
    sql`SELECT ${WORK} FROM headings WHERE ${inScopes([scope])} ORDER BY place DESC, kind`,
  );
  const episodes = Array.from(groupBy(story, (work) => work.document).values(), ([first]) => first!);
  const { items, next } = pageOf(
    episodes.slice(
      Math.max(
        0,
        episodes.findIndex((work) => work.document === start?.document),
      ),
    ),
    paging,
  );
  const found = await Promise.all([
    newcomers(
      tables,
      scope,
      items.map((work) => work.document),
    ),
    shifts(tables, scope),
    turns(tables, scope),
  ]);
  const [byDocument, labels] = [groupBy(found.flat(), (event) => event.document), Labels.of(story)];
  return {
    items: items.map(({ kind, document: id }) => {
      const events = byDocument.get(id) ?? [];
      return { series: scope, kind, document: id, work: labels.work(id), summary: summaryOf(events), events };
    }),
    next,
  };
}
