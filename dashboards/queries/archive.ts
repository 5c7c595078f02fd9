import { z } from "zod";
import { anySeries, count, IN_SERIES, kind, list, name, one, PAGE, personaId } from "./query.js";
import { IN_SERIES_SCOPE, PART_SIZE, time, WORK, WORK_TITLES, workColumns } from "./query.js";

const totals = one({
  summary: "How much the archive, or one series, holds",
  parameters: { series: anySeries },
  row: { works: count, characters: count, pairs: count, deadLetters: count },
  sql: `
    SELECT
      (SELECT count() FROM works WHERE ${IN_SERIES}) AS works,
      (SELECT count() FROM characters WHERE mergedInto IS NULL AND ${IN_SERIES_SCOPE}) AS characters,
      (SELECT uniqExact(series, least(subject, object), greatest(subject, object)) FROM relations
       WHERE document = '' AND ${IN_SERIES}) AS pairs,
      (SELECT count() FROM dead_letters) AS deadLetters`,
});

const series = list({
  summary: "The series, largest first",
  parameters: {},
  row: { series: z.string(), works: count },
  sql: `SELECT series, count() AS works FROM works WHERE series IS NOT NULL
        GROUP BY series ORDER BY works DESC, series ${PAGE}`,
});

const IN_ORDER = "ORDER BY if({order:String} = 'story', place, ''), time DESC, place DESC, kind";

const works = list({
  summary: "Works with their leading characters",
  parameters: {
    series: anySeries,
    order: z.enum(["arrival", "story"]).default("arrival").describe("latest arrival first, or first episode first"),
  },
  row: {
    ...workColumns,
    time,
    leads: z.array(z.object({ character: z.string(), displayName: z.string(), persona: personaId })),
  },
  sql: `
    WITH page AS (SELECT ${WORK}, time, place FROM works WHERE ${IN_SERIES} ${IN_ORDER} ${PAGE})
    SELECT ${WORK}, time, leads FROM page LEFT JOIN (
      SELECT kind, document, CAST(
        arraySlice(arraySort((lead, size) -> (-size, lead.1),
          groupArray((seriesCharacter, ifNull(displayName, seriesCharacter), persona)), groupArray(${PART_SIZE})), 1, 3),
        'Array(Tuple(character String, displayName String, persona Nullable(Int32)))') AS leads
      FROM assignments WHERE (kind, document) IN (SELECT kind, document FROM page) AND present GROUP BY kind, document
    ) AS casts USING (kind, document)
    ${IN_ORDER}`,
});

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
    SELECT type, name, if(type = 'character', coalesce(context, workTitle, scope), context) AS context,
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
    ) AS found ${WORK_TITLES}
    ORDER BY ${isExact("name")} DESC, weight DESC, name, scope, document, persona`,
});

export const archiveQueries = {
  totals,
  series,
  works,
  search,
};
