import { PROBABLE } from "../../../schemas/kinds.js";
import { board, choice, rows, trends } from "../panels.js";
import { from, top, variable } from "../sql.js";
import { kindPhrase, pairPhrase, statedKinds, workName } from "../wording.js";

const COUPLE = { subject: variable("character"), object: variable("partner") };
const THIS_WAY = from("pair", { ...COUPLE, ...top(1) });
const cited = (id: string) => workName(id, variable("series"));

export const relations = board(
  "relations",
  "Relations",
  [
    choice("series", "Series", `SELECT series, scopeTitle FROM ${from("relation-series", top(500))}`),
    choice(
      "character",
      "Character",
      `SELECT DISTINCT who.1 AS key, who.2 AS text FROM ${from("pairs", { character: "''" })}
       ARRAY JOIN [(subject, subjectName), (object, objectName)] AS who`,
    ),
    choice("partner", "With", `SELECT object, objectName FROM ${from("pairs")}`),
  ],
  [
    rows(
      "What they are to each other",
      `SELECT concat(subjectName, ': ', ${kindPhrase("likely.kind")}, ' ', objectName) AS Relationship,
        round(100 * likely.probability) AS "% sure", likely.evidence.text AS Evidence, ${cited("likely.evidence.document")} AS "In"
       FROM ${THIS_WAY} ARRAY JOIN kinds AS likely WHERE likely.probability >= ${PROBABLE}`,
    )
      .noValue("Nothing is probable enough to say")
      .span(24)
      .height(6),
    trends(
      "Warmth through the story",
      `SELECT row_number() OVER () AS "shared episode", warmth FROM ${from("pair-episodes", COUPLE)}`,
    ).span(16),
    rows(
      "Turning points",
      `SELECT ${cited("turn.document")} AS "From", multiIf(
        NOT enoughEpisodes, 'Too few episodes to say', turn.document = '', 'No lasting change was found',
        turn.from = turn.to, if(turn.warmthAfter > turn.warmthBefore, 'warmer', 'colder'),
        concat(${pairPhrase("turn.from")}, ' → ', ${pairPhrase("turn.to")})) AS Change
       FROM ${THIS_WAY} LEFT ARRAY JOIN turningPoints AS turn`,
    ).span(8),
    rows(
      "Telling exchanges",
      `SELECT if(said.subject = subject, subjectName, objectName) AS Speaker, said.line AS Line, said.reply AS Reply,
        ${cited("said.document")} AS "In" FROM ${from("pair", COUPLE)} ARRAY JOIN exchanges AS said`,
    ),
    rows(
      "Pairs like this one",
      `SELECT concat(subjectName, ' & ', objectName) AS Pair, scopeTitle AS "In", ${statedKinds(pairPhrase)} AS Relationship,
        round(likeness, 2) AS Score FROM ${from("similar-pairs", { ...COUPLE, ...top(20) })}`,
    ),
    rows("Archetypes", `SELECT label AS Archetype, size AS Pairs FROM ${from("archetypes")}`).span(24),
  ],
);
