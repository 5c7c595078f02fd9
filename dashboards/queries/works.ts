import { z } from "zod";
import { corrections, count, displayNameOr, kind, list, name, one, PAGE, PART_SIZE } from "./query.js";
import { currentRows, inScope, personaId, scope, setOf, time, WORK, workColumns } from "./query.js";

const which = { kind, document: name };
const THIS_WORK = "kind = {kind:String} AND document = {document:String}";
const LIKEST = "likeness DESC, appearanceId";
/** Comparing every part of a large archive is slow, and finds walk-ons whom nobody remembers. */
const PARTS_COMPARED = 8000;

/** A replaced row may have the say in this, which only makes them fewer. */
const LARGEST_PARTS = `
  SELECT appearanceId FROM appearance_index
  WHERE shownPersona IN (SELECT persona FROM assignments WHERE ${THIS_WORK})
  ORDER BY size DESC, appearanceId LIMIT ${PARTS_COMPARED}`;

export const workQueries = {
  work: one({
    summary: "One script or summary",
    parameters: which,
    row: { ...workColumns, genres: z.array(z.string()), turns: count, revision: z.string(), time, corrections },
    sql: `SELECT ${WORK}, genres, turns, revision, time, corrections FROM works WHERE ${THIS_WORK}`,
  }),

  story: list({
    summary: "The works that share a cast, in story order",
    parameters: { scope },
    row: workColumns,
    sql: `SELECT ${WORK} FROM headings WHERE ${inScope("{scope:String}")} ORDER BY place, kind ${PAGE}`,
  }),

  cast: list({
    summary: "A work's characters and their personas, those with the most evidence first",
    parameters: which,
    row: {
      name: z.string().describe("the name in this document"),
      character: z.string(),
      displayName: z.string(),
      present: z.boolean().describe("false for someone who is only talked about"),
      persona: personaId,
      probability: z.number(),
      tuples: count,
    },
    sql: `
      SELECT assignments.character AS name, seriesCharacter AS character, ${displayNameOr("seriesCharacter")}, present,
        persona, probability, tuples
      FROM assignments WHERE ${THIS_WORK} ORDER BY ${PART_SIZE} DESC, name ${PAGE}`,
  }),

  kindred: list({
    summary: "For each persona in a work, up to three characters elsewhere who have it and are most like its lead here",
    parameters: which,
    row: { ...workColumns, character: z.string(), displayName: z.string(), persona: z.int() },
    // Characters of one persona differ in their runners-up. Among equals, one of a like size is the closer.
    sql: `
      WITH leads AS (
        SELECT persona, argMax(scope, size) AS leadScope, max(size) AS leadSize,
          argMax(probability, size) AS leadProbability, argMax(runnersUp, size) AS leadRunnersUp
        FROM (SELECT scope, persona, probability, runnersUp, ${PART_SIZE} AS size FROM assignments
          WHERE ${THIS_WORK} AND persona IS NOT NULL)
        GROUP BY persona),
      largest AS (
        SELECT appearanceId, scope, persona, probability, runnersUp, ${PART_SIZE} AS size
        FROM ${currentRows("assignments_versions", `appearanceId IN (${LARGEST_PARTS})`)} WHERE present),
      candidates AS (
        SELECT appearanceId, persona,
          sqrt(probability * leadProbability) + arraySum(each -> sqrt(each.probability *
            arrayFirst(lead -> lead.persona = each.persona, leadRunnersUp).probability), runnersUp)
            - 0.05 * abs(log((1 + size) / (1 + leadSize))) AS likeness
        FROM largest JOIN leads USING persona WHERE scope != leadScope ORDER BY ${LIKEST} LIMIT 1 BY persona, scope),
      (SELECT groupArray((appearanceId, likeness)) FROM (SELECT * FROM candidates ORDER BY ${LIKEST} LIMIT 3 BY persona)) AS nearest
      SELECT ${WORK}, seriesCharacter AS character, ${displayNameOr("seriesCharacter")}, persona FROM (
        SELECT ${WORK}, seriesCharacter, displayName, persona, appearanceId, nearest[indexOf(nearest.1, appearanceId)].2 AS likeness
        FROM ${currentRows("assignments_versions", `appearanceId IN ${setOf("nearest.1")}`)})
      ORDER BY persona, ${LIKEST} ${PAGE}`,
  }),
};
