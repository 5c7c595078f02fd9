import { z } from "zod";
import { anyPersona, anySeries, count, displayNameOr, IN_SERIES, list, name, PAGE, PART_SIZE } from "./query.js";

interface Ordering {
  order: string;
  where: string;
  /** What to call a period, from its first work. */
  label: string;
}

const EPISODE = "coalesce(concat(ifNull(concat('S', season), ''), 'E', episode), title, document)";

const STORY: Ordering = {
  order: "if({series:String} = '', released, ''), place, kind",
  where: "({series:String} != '' OR released IS NOT NULL)",
  label: `assumeNotNull(if({series:String} = '', left(released, 4), ${EPISODE}))`,
};

const ARRIVAL: Ordering = { order: "time, place, kind", where: "true", label: "formatDateTime(time, '%FT%TZ')" };

/** Periods hold equal numbers of works, so that a backfill and a weekly episode can share one chart. */
const periods = ({ order, where, label }: Ordering, most: number) => `periods AS (
  SELECT kind, document, period, first_value(start) OVER opening AS label, first_value(rank) OVER opening AS firstWork
  FROM (
    SELECT kind, document, start, row_number() OVER (ORDER BY sortKey) AS rank,
      intDiv((rank - 1) * least(${most}, count() OVER ()), count() OVER ()) + 1 AS period
    FROM (SELECT kind, document, ${label} AS start, (${order}) AS sortKey FROM works WHERE ${IN_SERIES} AND ${where}))
  WINDOW opening AS (PARTITION BY period ORDER BY rank))`;

const periodColumns = (most: number) => ({
  period: count.describe(`from 1 to at most ${most}, each with about as many works`),
  label: z.string().describe("where the period begins"),
  firstWork: count.describe("the place of its first work among all, from 1"),
});

const SHARE_PERIODS = 20;
const CAST_PERIODS = 36;
const CAST_SIZE = 10;

const sharesOver = (summary: string, ordering: Ordering) =>
  list({
    summary,
    parameters: { series: anySeries, persona: anyPersona },
    row: {
      ...periodColumns(SHARE_PERIODS),
      persona: z.int(),
      appearances: count,
      everyone: count.describe("the period's appearances that have a persona"),
      share: z.number(),
    },
    // A persona that is asked for by number has a row in every period, even one that it is absent from.
    sql: `
      WITH ${periods(ordering, SHARE_PERIODS)}
      SELECT period, label, firstWork, shown AS persona, appearances,
        sum(counted) OVER (PARTITION BY period) AS everyone, appearances / everyone AS share
      FROM (
        SELECT period, label, firstWork, if({persona:Int32} = -1, assumeNotNull(persona), {persona:Int32}) AS shown,
          countIf(persona = shown) AS appearances, count() AS counted
        FROM assignments JOIN periods USING (kind, document)
        WHERE persona IS NOT NULL AND present AND ${IN_SERIES} GROUP BY period, label, firstWork, shown)
      ORDER BY period, persona ${PAGE}`,
  });

export const periodQueries = {
  "story-shares": sharesOver(
    "Each persona's share of appearances through a series, or through the years of release",
    STORY,
  ),

  "arrival-shares": sharesOver("Each persona's share of appearances in the order that works arrived", ARRIVAL),

  "cast-periods": list({
    summary: `The likeliest persona of a series' ${CAST_SIZE} largest parts in each period of it, largest part first`,
    parameters: { series: name },
    row: {
      character: z.string(),
      displayName: z.string(),
      ...periodColumns(CAST_PERIODS),
      persona: z.int(),
      document: z.string().describe("the work of the period that shows the persona best"),
    },
    sql: `
      WITH ${periods(STORY, CAST_PERIODS)},
      parts AS (
        SELECT character AS seriesCharacter, ${displayNameOr("character")}, ${PART_SIZE} AS size FROM characters
        WHERE scope = {series:String} AND persona IS NOT NULL ORDER BY size DESC, character LIMIT ${CAST_SIZE})
      SELECT seriesCharacter AS character, displayName, period, label, firstWork, persona, best AS document FROM (
        SELECT seriesCharacter, displayName, size, period, label, firstWork, persona, sum(probability) AS weight,
          argMax(document, (probability, document)) AS best
        FROM (SELECT kind, document, seriesCharacter, persona, probability FROM assignments
          WHERE series = {series:String} AND persona IS NOT NULL AND present) AS appearances
        JOIN periods USING (kind, document) JOIN parts USING seriesCharacter
        GROUP BY seriesCharacter, displayName, size, period, label, firstWork, persona
        ORDER BY weight DESC, persona LIMIT 1 BY seriesCharacter, period)
      ORDER BY size DESC, character, period ${PAGE}`,
  }),
};
