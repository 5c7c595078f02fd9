import { z } from "zod";
import { anyPersona, anySeries, count, IN_SERIES, kind, list, name, one, PAGE, personaId } from "./query.js";
import { time, WORK, workColumns } from "./query.js";

const totals = one({
  summary: "How much the archive, or one series, holds",
  parameters: { series: anySeries },
  row: { works: count, characters: count, personas: count, pairs: count, deadLetters: count },
  sql: `
    SELECT
      (SELECT count() FROM works WHERE ${IN_SERIES}) AS works,
      characters, personas,
      (SELECT uniqExact(series, least(subject, object), greatest(subject, object)) FROM relations
       WHERE document = '' AND ${IN_SERIES}) AS pairs,
      (SELECT count() FROM dead_letters) AS deadLetters
    FROM (
      SELECT count() AS characters, uniqExact(persona) AS personas FROM characters
      WHERE mergedInto IS NULL AND ${IN_SERIES})`,
});

const series = list({
  summary: "The series, largest first",
  parameters: {},
  row: { series: z.string(), works: count },
  sql: `SELECT series, count() AS works FROM works WHERE series IS NOT NULL
        GROUP BY series ORDER BY works DESC, series ${PAGE}`,
});

const works = list({
  summary: "Works with their leading characters, latest arrival first",
  parameters: { series: anySeries },
  row: { ...workColumns, time, leads: z.array(z.object({ character: z.string(), persona: personaId })) },
  sql: `
    WITH page AS (SELECT ${WORK}, time, place FROM works WHERE ${IN_SERIES} ORDER BY time DESC, place DESC, kind ${PAGE})
    SELECT ${WORK}, time, leads FROM page LEFT JOIN (
      SELECT kind, document, CAST(
        arraySlice(arraySort((lead, size) -> (-size, lead.1), groupArray((seriesCharacter, persona)), groupArray(tuples)), 1, 3),
        'Array(Tuple(character String, persona Nullable(Int32)))') AS leads
      FROM assignments WHERE (kind, document) IN (SELECT kind, document FROM page) GROUP BY kind, document
    ) AS casts USING (kind, document)
    ORDER BY time DESC, place DESC, kind`,
});

/** Periods hold equal numbers of works, so that a backfill and a weekly episode can share one chart. */
const sharesOver = (summary: string, order: string, where: string, label: string) =>
  list({
    summary,
    parameters: { series: anySeries, persona: anyPersona },
    row: {
      period: count.describe("from 1 to at most 20, each with about as many works"),
      label: z.string().describe("where the period begins"),
      persona: z.int(),
      appearances: count,
      share: z.number(),
    },
    sql: `
      WITH periods AS (
        SELECT kind, document, period, first_value(start) OVER (PARTITION BY period ORDER BY rank) AS label FROM (
          SELECT kind, document, ${label} AS start, row_number() OVER (ORDER BY ${order}) AS rank,
            intDiv((rank - 1) * least(20, count() OVER ()), count() OVER ()) + 1 AS period
          FROM works WHERE ${IN_SERIES} AND ${where}))
      SELECT * FROM (
        SELECT period, label, persona, count() AS appearances,
          appearances / sum(appearances) OVER (PARTITION BY period) AS share
        FROM assignments JOIN periods USING (kind, document)
        WHERE persona IS NOT NULL GROUP BY period, label, persona)
      WHERE {persona:Int32} IN (-1, persona) ORDER BY period, persona ${PAGE}`,
  });

const storyShares = sharesOver(
  "Each persona's share of appearances through a series, or through the years of release",
  "if({series:String} = '', released, ''), place, kind",
  "({series:String} != '' OR released IS NOT NULL)",
  `assumeNotNull(if({series:String} = '', left(released, 4),
     coalesce(concat(ifNull(concat('S', season), ''), 'E', episode), title, document)))`,
);

const arrivalShares = sharesOver(
  "Each persona's share of appearances in the order that works arrived",
  "time, place, kind",
  "true",
  "formatDateTime(time, '%FT%TZ')",
);

const matches = (text: string) => `positionCaseInsensitiveUTF8(${text}, {text:String}) > 0`;
const isExact = (text: string) => `lengthUTF8(${text}) = lengthUTF8({text:String})`;

const search = list({
  summary: "Series, personas, works and characters whose name holds some text, best match first",
  parameters: { text: name },
  row: {
    type: z.enum(["series", "persona", "work", "character"]),
    name: z.string(),
    context: z.string().nullable().describe("the series or work that it is in, or a year"),
    scope: z.string().nullable(),
    kind: kind.nullable(),
    document: z.string().nullable(),
    persona: personaId,
  },
  sql: `
    SELECT type, name, if(type = 'character', coalesce(context, titles.title, scope), context) AS context,
      scope, kind, document, persona
    FROM (
      SELECT * FROM (
        SELECT 'series' AS type, assumeNotNull(series) AS name, NULL AS context, series AS scope,
          NULL AS kind, NULL AS document, NULL AS persona, 1000000 AS weight
        FROM works WHERE ${matches("series")} GROUP BY series
        UNION ALL
        SELECT 'persona', label, NULL, NULL, NULL, NULL, persona, 100000 FROM personas
        WHERE ${matches("label")} OR arrayExists(word -> word.name = lowerUTF8({text:String}),
          arrayConcat(arraySlice(agent.words, 1, 8), arraySlice(attribute.words, 1, 8)))
        UNION ALL
        SELECT 'work', ifNull(title, document), coalesce(series, left(released, 4)), scope, kind, document, NULL, 60
        FROM works WHERE ${matches("ifNull(title, document)")} OR document = {text:String}
        UNION ALL
        SELECT 'character', character, series, scope, NULL, NULL, persona, tuples FROM characters
        WHERE ${matches("character")} AND mergedInto IS NULL)
      ORDER BY ${isExact("name")} DESC, weight DESC, name, scope, document, persona ${PAGE}
    ) AS found
    LEFT JOIN (SELECT scope, ifNull(title, document) AS title FROM works WHERE series IS NULL) AS titles USING scope
    ORDER BY ${isExact("name")} DESC, weight DESC, name, scope, document, persona`,
});

export const archiveQueries = {
  totals,
  series,
  works,
  "story-shares": storyShares,
  "arrival-shares": arrivalShares,
  search,
};
