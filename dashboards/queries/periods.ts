import { z } from "zod";
import {
  anyPersona,
  anySeries,
  APPEARANCES_IN_SERIES,
  assignmentsIn,
  count,
  displayNameOr,
  list,
  name,
} from "./query.js";
import { PAGE, PART_SIZE, WORK_ID, worksInSeries } from "./query.js";

interface Ordering {
  /** A number or a time. */
  order: string;
  amongEquals: string;
  where: string;
  /** What to call a period, from its first work's `order` and episode. */
  label: string;
}

/** For texts that mean little outside a series, and would take much of the time for a whole archive. */
const inSeriesOnly = (text: string) => `if({series:String} = '', '', ${text})`;

const EPISODE = inSeriesOnly("coalesce(concat(ifNull(concat('S', season), ''), 'E', episode), title, document)");

const STORY: Ordering = {
  order: "if({series:String} = '', releaseDay, 0)",
  amongEquals: inSeriesOnly("concat(place, ' ', kind)"),
  where: "({series:String} != '' OR releaseDay > 0)",
  label: "if({series:String} = '', toString(intDiv(firstOrder, 10000)), firstEpisode)",
};

const ARRIVAL: Ordering = {
  order: "time",
  amongEquals: "place",
  where: "true",
  label: "formatDateTime(firstOrder, '%FT%TZ')",
};

/** Periods hold equal numbers of works, so that a backfill and a weekly episode can share one chart. */
const periods = ({ order, amongEquals, where }: Ordering, most: number) => `periods AS (
  SELECT arrayJoin(groupArray(workId)) AS member, period, toUInt32(min(rank)) AS firstWork, min(sortKey) AS firstOrder,
    argMin(episodeName, rank) AS firstEpisode
  FROM (
    SELECT workId, sortKey, episodeName, row_number() OVER inOrder AS rank, count() OVER inOrder AS total,
      toUInt8(intDiv((rank - 1) * least(${most}, total), total) + 1) AS period
    FROM ${worksInSeries(`workId, ${order} AS sortKey, ${amongEquals} AS nextKey, ${EPISODE} AS episodeName, ${where} AS isShown`)}
    WHERE isShown
    WINDOW inOrder AS (ORDER BY sortKey, nextKey, workId ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
  GROUP BY period)`;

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
      SELECT period, ${ordering.label} AS label, firstWork, if({persona:Int32} = -1, shownPersona, {persona:Int32}) AS persona,
        sumIf(counted, shownPersona = persona) AS appearances, sum(sum(counted)) OVER (PARTITION BY period) AS everyone,
        appearances / everyone AS share
      FROM (
        SELECT period, shownPersona, any(firstWork) AS firstWork, any(firstOrder) AS firstOrder,
          any(firstEpisode) AS firstEpisode, count() AS counted
        FROM (SELECT workId, shownPersona FROM ${APPEARANCES_IN_SERIES} WHERE shownPersona >= 0) AS parts
        LEFT SEMI JOIN periods ON workId = member GROUP BY period, shownPersona)
      GROUP BY period, label, firstWork, persona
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
        SELECT seriesCharacter, displayName, size, period, ${STORY.label} AS label, firstWork, persona, sum(probability) AS weight,
          argMax(document, (probability, document)) AS best
        FROM (SELECT kind, document, seriesCharacter, persona, probability
          FROM ${assignmentsIn("{series:String}")} AND persona IS NOT NULL AND present) AS appearances
        JOIN parts USING seriesCharacter JOIN periods ON ${WORK_ID} = member
        GROUP BY seriesCharacter, displayName, size, period, label, firstWork, persona
        ORDER BY weight DESC, persona LIMIT 1 BY seriesCharacter, period)
      ORDER BY size DESC, character, period ${PAGE}`,
  }),
};
