import { z } from "zod";
import { count, kind, list, name, one, PAGE, personaId, time, WORK, workColumns } from "./query.js";

const which = { kind, document: name };
const THIS_WORK = "kind = {kind:String} AND document = {document:String}";
const LIKEST = "likeness DESC, kind, document, character";
/** Comparing every part of a large archive is slow, and finds walk-ons whom nobody remembers. */
const PARTS_COMPARED = 8000;

export const workQueries = {
  work: one({
    summary: "One script or summary",
    parameters: which,
    row: { ...workColumns, genres: z.array(z.string()), turns: count, revision: z.string(), time },
    sql: `SELECT ${WORK}, genres, turns, revision, time FROM works WHERE ${THIS_WORK}`,
  }),

  cast: list({
    summary: "A work's characters and their personas, those with the most evidence first",
    parameters: which,
    row: { name: z.string(), character: z.string(), persona: personaId, probability: z.number(), tuples: count },
    sql: `SELECT assignments.character AS name, seriesCharacter AS character, persona, probability, tuples
          FROM assignments WHERE ${THIS_WORK} ORDER BY tuples DESC, name ${PAGE}`,
  }),

  kindred: list({
    summary: "For each persona in a work, up to three characters elsewhere who have it and are most like its lead here",
    parameters: which,
    row: { ...workColumns, character: z.string(), persona: z.int() },
    // Characters of one persona differ in their runners-up. Among equals, one of a like size is the closer.
    sql: `
      WITH leads AS (
        SELECT persona, argMax(scope, tuples) AS leadScope, max(tuples) AS leadTuples,
          argMax(probability, tuples) AS leadProbability, argMax(runnersUp, tuples) AS leadRunnersUp
        FROM assignments WHERE ${THIS_WORK} AND persona IS NOT NULL GROUP BY persona),
      largest AS (
        SELECT kind, document, scope, seriesCharacter, persona, probability, runnersUp, tuples FROM assignments
        WHERE persona IN (SELECT persona FROM assignments WHERE ${THIS_WORK})
        ORDER BY tuples DESC, kind, document, character LIMIT ${PARTS_COMPARED}),
      candidates AS (
        SELECT kind, document, seriesCharacter AS character, persona,
          sqrt(probability * leadProbability) + arraySum(each -> sqrt(each.probability *
            arrayFirst(lead -> lead.persona = each.persona, leadRunnersUp).probability), runnersUp)
            - 0.05 * abs(log(tuples / leadTuples)) AS likeness
        FROM largest JOIN leads USING persona WHERE scope != leadScope ORDER BY ${LIKEST} LIMIT 1 BY persona, scope)
      SELECT ${WORK}, character, persona
      FROM works JOIN (SELECT * FROM candidates ORDER BY ${LIKEST} LIMIT 3 BY persona) AS nearest USING (kind, document)
      ORDER BY persona, ${LIKEST} ${PAGE}`,
  }),
};
