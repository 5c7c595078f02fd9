import { z } from "zod";
import { anySeries, count, IN_SERIES, IN_SERIES_SCOPE, list, one, PAGE, PART_SIZE, personaId } from "./query.js";
import { time, WORK, workColumns } from "./query.js";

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

export const archiveQueries = { totals, series, works };
