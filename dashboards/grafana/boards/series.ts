import { board, choice, graph, rows } from "../panels.js";
import { from, top, variable } from "../sql.js";
import { EPISODE, kindPhrase, leanings, pairPhrase, personaName, statedKinds } from "../wording.js";

const SERIES = variable("series");
const network = (limit: number) => from("network", { season: variable("season"), ...top(limit) });
const DRAWN = network(24);

const CHANGES = `
  SELECT shift.document AS document, concat(ifNull(displayName, character), ': ',
    ${personaName("shift.from")}, ' → ', ${personaName("shift.to")}) AS change
  FROM characters ARRAY JOIN shifts AS shift WHERE scope = ${SERIES}
  UNION ALL
  SELECT turn.document, concat(ifNull(subjectName, subject), ' & ', ifNull(objectName, object), ': ', if(turn.from = turn.to,
    if(turn.warmthAfter > turn.warmthBefore, 'warmer', 'colder'), concat(${pairPhrase("turn.from")}, ' → ', ${pairPhrase("turn.to")})))
  FROM relations ARRAY JOIN turningPoints AS turn WHERE series = ${SERIES} AND relations.document = '' AND subject < object`;

export const series = board(
  "series",
  "Series",
  [
    choice("series", "Series", `SELECT series FROM ${from("series")}`),
    choice(
      "season",
      "Season",
      `SELECT toString(number) AS id, if(number = -1, 'All', id) AS text FROM (
        SELECT arrayJoin(arrayPushFront(arraySort(groupUniqArray(season)), -1)) AS number FROM works WHERE series = ${SERIES})`,
    ),
  ],
  [
    rows(
      "The cast",
      `SELECT displayName AS Character, ${personaName("persona")} AS Persona, ${leanings()} AS Traits, appearances AS Episodes
       FROM ${from("characters", top(200))}`,
    ).height(16),
    graph(
      "Who is what to whom",
      `SELECT DISTINCT node.1 AS id, node.2 AS title FROM ${DRAWN}
       ARRAY JOIN [(subject, subjectName), (object, objectName)] AS node`,
      `SELECT toJSONString([subject, object]) AS id, subject AS source, object AS target, ${statedKinds(kindPhrase)} AS mainstat
       FROM ${DRAWN}`,
    ).height(16),
    rows(
      "What changed lately",
      `SELECT ${EPISODE} AS Episode, change AS Change FROM (${CHANGES}) AS changes
       JOIN (SELECT document, season, episode, title, place FROM works WHERE scope = ${SERIES} LIMIT 1 BY document) AS story
       USING document ORDER BY place DESC, change LIMIT 200`,
    ).description("Shifts of persona and turns of relationships, latest episode first."),
    rows(
      "The pairs in the season",
      `SELECT subjectName AS Character, ${statedKinds(kindPhrase)} AS Relationship, objectName AS Other,
        round(warmth, 2) AS Warmth, bigrams AS Exchanges FROM ${network(200)}`,
    ),
  ],
);
