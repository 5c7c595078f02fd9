import { z } from "zod";
import { anySeries, count, IN_SERIES, list, name, PAGE, WORK, workColumns } from "./query.js";

const couple = { series: name, subject: name, object: name };
const EITHER_WAY = `series = {series:String} AND
  (subject, object) IN (({subject:String}, {object:String}), ({object:String}, {subject:String}))`;

const exchanges = z.array(
  z.object({
    series: z.string(),
    document: z.string(),
    subject: z.string(),
    object: z.string(),
    line: z.string(),
    reply: z.string(),
  }),
);

/** A pair's direction records only who spoke first, so these rows hold both directions. */
const couples = (where: string) => `(
  SELECT series, first AS subject, second AS object, bigrams, archetype, drift, modelVersion, vectors FROM (
    SELECT series, least(subject, object) AS first, greatest(subject, object) AS second, sum(bigrams) AS bigrams,
      any(archetype) AS archetype, max(drift) AS drift, max(modelVersion) AS modelVersion,
      groupArray((relations.modelVersion, vector)) AS vectors
    FROM relations WHERE document = '' AND ${where} GROUP BY series, first, second))`;

/** Vectors of two training rounds cannot be compared, and may not even be of one length. */
const cosine = (first: string, second: string) =>
  `ifNotFinite(1 - cosineDistance(${first}, arrayResize(${second}, length(${first}))), 0)`;

const likeness = (these: string, those: string) => `arrayMax(arrayMap(this -> arrayMax(arrayMap(that ->
  if(this.1 = that.1, abs(${cosine("this.2", "that.2")}), 0), ${those})), ${these}))`;

const coupleColumns = {
  series: z.string(),
  subject: z.string(),
  object: z.string(),
  bigrams: count.describe("exchanges of a line and its reply"),
  archetype: z.int().nullable(),
  drift: z.number().nullable().describe("null unless the pair moves more than shuffled episodes do"),
};
const COUPLE = Object.keys(coupleColumns).join(", ");
const BUSIEST = "ORDER BY bigrams DESC, series, subject, object";

export const relationQueries = {
  "relation-series": list({
    summary: "The series that have pairs, largest first",
    parameters: {},
    row: { series: z.string(), bigrams: count },
    sql: `SELECT series, sum(bigrams) AS bigrams FROM relations WHERE document = ''
          GROUP BY series ORDER BY bigrams DESC, series ${PAGE}`,
  }),

  pairs: list({
    summary: "Pairs of characters, whoever speaks first, those who talk most first",
    parameters: { series: anySeries, character: anySeries.describe("only the pairs of this character") },
    row: coupleColumns,
    sql: `SELECT ${COUPLE} FROM ${couples(`${IN_SERIES} AND has(['', subject, object], {character:String})`)}
          ${BUSIEST} ${PAGE}`,
  }),

  "pair-map": list({
    summary: "The 60 pairs of a series who talk most, and how alike each is to the others",
    parameters: { series: name },
    row: { ...coupleColumns, likeness: z.array(z.number()).describe("to each of the 60, in order, from 0 to 1") },
    sql: `
      WITH busiest AS (SELECT *, row_number() OVER (${BUSIEST}) AS rank
        FROM ${couples("series = {series:String}")} ORDER BY rank LIMIT 60)
      SELECT ${COUPLE}, groupArrayInsertAt(round(${likeness("vectors", "others")}, 3), toUInt32(otherRank - 1)) AS likeness
      FROM busiest CROSS JOIN (SELECT rank AS otherRank, vectors AS others FROM busiest) AS other
      GROUP BY ${COUPLE} ${BUSIEST} ${PAGE}`,
  }),

  pair: list({
    summary: "One pair in each direction, with its vector and its most typical exchanges",
    parameters: couple,
    row: { ...coupleColumns, exchanges, vector: z.array(z.number()), modelVersion: z.int() },
    sql: `SELECT ${COUPLE}, exchanges, vector, modelVersion FROM relations
          WHERE ${EITHER_WAY} AND document = '' ${BUSIEST} ${PAGE}`,
  }),

  "pair-episodes": list({
    summary: "How like its usual self a pair is in each episode, in story order",
    parameters: couple,
    row: { ...workColumns, bigrams: count, likeness: z.number().describe("the cosine to the pair's whole series") },
    sql: `
      SELECT ${WORK}, total AS bigrams, likeness FROM (
        SELECT document, sum(bigrams) AS total, sum(bigrams * ${cosine("vector", "usual")}) / total AS likeness
        FROM (SELECT * FROM relations WHERE ${EITHER_WAY} AND document != '') AS episodes
        JOIN (SELECT subject, modelVersion, vector AS usual FROM relations WHERE ${EITHER_WAY} AND document = '') AS whole
          USING (subject, modelVersion)
        GROUP BY document
      ) AS scored JOIN (SELECT ${WORK}, place FROM works WHERE kind = 'script' AND scope = {series:String}) AS story
        USING document
      ORDER BY place ${PAGE}`,
  }),

  "similar-pairs": list({
    summary: "The pairs, in any series, who talk most like this one",
    parameters: couple,
    row: { ...coupleColumns, likeness: z.number() },
    sql: `
      WITH (SELECT groupArray((modelVersion, vector)) FROM relations WHERE ${EITHER_WAY} AND document = '') AS own
      SELECT ${COUPLE}, ${likeness("vectors", "own")} AS likeness FROM ${couples(`NOT (${EITHER_WAY})`)}
      WHERE likeness > 0 ORDER BY likeness DESC, series, subject, object ${PAGE}`,
  }),

  archetypes: list({
    summary: "Clusters of pairs that talk alike, largest first",
    parameters: {},
    row: {
      archetype: z.int(),
      label: z.string(),
      size: count,
      pairs: z.array(z.object({ series: z.string(), subject: z.string(), object: z.string() })),
      exchanges,
    },
    sql: `SELECT archetype, label, size, pairs, exchanges FROM archetypes ORDER BY size DESC, archetype ${PAGE}`,
  }),
};
