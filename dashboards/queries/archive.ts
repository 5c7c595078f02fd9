import { z } from "zod";
import { anySeries, count, currentRows, IN_SERIES_INDEX, list, one, PAGE, PART_SIZE, personaId } from "./query.js";
import { time, WORK, workColumns, worksInSeries } from "./query.js";

const totals = one({
  summary: "How much the archive, or one series, holds",
  parameters: { series: anySeries },
  row: { works: count, characters: count, pairs: count, deadLetters: count },
  sql: `
    SELECT
      (SELECT count() FROM ${worksInSeries("kind")}) AS works,
      (SELECT count() FROM character_index FINAL WHERE NOT isMerged AND ${IN_SERIES_INDEX}) AS characters,
      (SELECT count() FROM pair_index FINAL WHERE NOT isBackward AND ${IN_SERIES_INDEX}) AS pairs,
      (SELECT count() FROM dead_letters) AS deadLetters`,
});

const series = list({
  summary: "The series, largest first",
  parameters: {},
  row: { series: z.string(), works: count },
  sql: `SELECT series, count() AS works FROM headings WHERE series IS NOT NULL
        GROUP BY series ORDER BY works DESC, series ${PAGE}`,
});

const IN_ORDER = "ORDER BY if({order:String} = 'story', place, ''), time DESC, place DESC, kind";

const IS_CHOSEN = "(kind, document) IN (SELECT each.1, each.2 FROM (SELECT arrayJoin(chosen) AS each))";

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
    WITH (SELECT groupArray((toString(kind), document))
      FROM (SELECT kind, document FROM ${worksInSeries("kind, document, time, place")} ${IN_ORDER} ${PAGE})) AS chosen,
    page AS (SELECT ${WORK}, time, place FROM headings WHERE ${IS_CHOSEN})
    SELECT ${WORK}, time, leads FROM page LEFT JOIN (
      SELECT kind, document, CAST(
        arraySlice(arraySort((lead, size) -> (-size, lead.1),
          groupArray((seriesCharacter, ifNull(displayName, seriesCharacter), persona)), groupArray(${PART_SIZE})), 1, 3),
        'Array(Tuple(character String, displayName String, persona Nullable(Int32)))') AS leads
      FROM ${currentRows("assignments_versions", IS_CHOSEN)} WHERE present GROUP BY kind, document
    ) AS casts USING (kind, document)
    ${IN_ORDER}`,
});

export const archiveQueries = { totals, series, works };
