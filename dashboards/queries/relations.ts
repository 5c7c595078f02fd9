import { z } from "zod";
import { whole } from "../../schemas/api.js";
import { KINDS } from "../../schemas/kinds.js";
import { busiestCouples, nearestCouples, sizedScopes } from "./pair-index.js";
import { anySeries, corrections, cosine, count, currentRows, inScope, kind, list, name } from "./query.js";
import { PAGE, PAIR_SIZE, scopesWith, setOf, WORK, workColumns, workTitlesOf } from "./query.js";

const couple = { series: name, subject: name, object: name };
const THIS_WAY = "series = {series:String} AND subject = {subject:String} AND object = {object:String}";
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

const likelyKind = z.object({ kind: z.string(), probability: z.number() });
const kinds = z.array(likelyKind).describe("what the subject is to the object, likeliest first");
const asKinds = (tuples: string) => `CAST(${tuples}, 'Array(Tuple(kind String, probability Float64))')`;
const BARE_KINDS = asKinds("arrayZip(relations.kinds.kind, relations.kinds.probability)");
const warmth = z.number().nullable().describe("from -1, hostile, to 1");

const namedPair = {
  series: z.string().describe("the scope"),
  subject: z.string(),
  object: z.string(),
  subjectName: z.string(),
  objectName: z.string(),
  bigrams: count.describe("exchanges of a line and its reply"),
  interactions: count.describe("sentences in which one acts on or is tied to the other"),
  warmth,
};

const coupleColumns = {
  ...namedPair,
  kinds,
  archetype: z.int().nullable(),
  drift: z.number().nullable().describe("the size of its largest turning point; null for too few episodes"),
};
const COUPLE = Object.keys(coupleColumns).join(", ");
const NAMES = "ifNull(subjectName, subject) AS subjectName, ifNull(objectName, object) AS objectName";
const UNORDERED = "series, least(subject, object), greatest(subject, object)";
const BUSIEST = `ORDER BY bigrams + interactions DESC, cityHash64(${UNORDERED})`;
const THIS_STORY = inScope("{series:String}");

/**
 * One row for both directions of each pair, with the evidence of both. It reads as the direction that is `first`.
 * The sums have names of their own at first, because in ClickHouse an alias hides the column that it is made from.
 */
const couples = (chosen: string, first = "subject", where = "true") => `(
  SELECT series, one.1 AS subject, one.2 AS object, one.3 AS subjectName, one.4 AS objectName, one.5 AS kinds,
    one.6 AS warmth, one.7 AS archetype, allBigrams AS bigrams, allInteractions AS interactions, mostDrift AS drift, vectors
  FROM (
    SELECT series, sum(bigrams) AS allBigrams, max(interactions) AS allInteractions, max(drift) AS mostDrift,
      argMin((subject, object, ifNull(subjectName, subject), ifNull(objectName, object), ${BARE_KINDS}, warmth, archetype),
        ${first}) AS one,
      groupArray((modelVersion, vector)) AS vectors
    FROM ${currentRows("relations_versions AS relations", chosen)} WHERE ${where} GROUP BY series, coupleId))`;

/** The scopes come first in the table's key, so they spare reading every id. */
const isAmong = (scopeIds: string, coupleIds: string) =>
  `coupleId IN ${setOf(coupleIds)} AND series IN ${scopesWith(scopeIds)}`;

/** Of two pairs, whichever way round fits best. Vectors of two training rounds cannot be compared. */
const likeness = (these: string, those: string) => `arrayMax(arrayMap(this -> arrayMax(arrayMap(that ->
  if(this.1 = that.1, greatest(0, ${cosine("this.2", "that.2")}), 0), ${those})), ${these}))`;

const STEP_DOCUMENTS = `
  WITH anyIf(place, document = {document:String}) AS firstPlace, anyIf(place, document = {until:String}) AS lastPlace
  SELECT arrayJoin(multiIf(
    {season:Int32} != -1, groupArrayIf(document, season = {season:Int32}),
    {until:String} != '', arrayFilter((_, at) -> at BETWEEN firstPlace AND lastPlace, groupArray(document), groupArray(place)),
    [{document:String}]))
  FROM headings WHERE ({season:Int32} != -1 OR {until:String} != '') AND ${THIS_STORY}`;

const MAPPED_COUPLES = `SELECT coupleId FROM pair_index FINAL WHERE scopeId = cityHash64({series:String})
  GROUP BY coupleId ORDER BY sum(bigrams) + max(interactions) DESC, coupleId LIMIT 60`;

export const relationQueries = {
  "relation-series": list({
    summary: "The series and works that have pairs, largest first",
    parameters: {},
    row: { series: z.string(), scopeTitle: z.string(), bigrams: count },
    sql: `
      WITH (SELECT groupArray((scopeId, total, size)) FROM (${sizedScopes} ORDER BY size DESC, scopeId ${PAGE})) AS chosen
      SELECT scope AS series, ifNull(workTitle, scope) AS scopeTitle, sized.2 AS bigrams FROM (
        SELECT scope, chosen[indexOf(chosen.1, cityHash64(scope))] AS sized FROM ${scopesWith("chosen.1")}
      ) AS page ${workTitlesOf("chosen.1")}
      ORDER BY sized.3 DESC, sized.1`,
  }),

  pairs: list({
    summary: "Pairs of characters, each once, those with the most between them first",
    parameters: {
      series: anySeries,
      character: anySeries.describe("only the pairs of this character, who is then the subject"),
      kind: z
        .enum(["", ...KINDS])
        .default("")
        .describe("only those in which one is probably this to the other"),
    },
    row: coupleColumns,
    sql: `
      WITH ${busiestCouples}
      SELECT ${COUPLE} FROM ${couples(isAmong("busiest.3", "busiest.2"), "(subject != {character:String}, subject)")} ${BUSIEST}`,
  }),

  network: list({
    summary: "The pairs of a series as they stand in one season, in a run of works or overall, busiest first",
    parameters: {
      series: name,
      season: whole(-1).default(-1).describe("only this season; -1 for all"),
      document: anySeries.describe("only this work, if no season is given"),
      until: anySeries.describe("and those after it in the story, up to this one"),
    },
    row: { ...namedPair, kinds },
    // Each episode counts for as much as passes between the two in it. Both directions have the same kinds, mirrored.
    sql: `
      SELECT series, first AS subject, second AS object, firstName AS subjectName, secondName AS objectName,
        allBigrams AS bigrams, allInteractions AS interactions, meanWarmth AS warmth,
        ${asKinds("arraySort(each -> (-each.2, each.1), arrayMap((kind, sum) -> (kind, sum / weights), sums.1, sums.2))")} AS kinds
      FROM (
        WITH subject < object AS isForward, 1 + bigrams + interactions AS weight
        SELECT series, least(subject, object) AS first, greatest(subject, object) AS second,
          ifNull(any(if(isForward, subjectName, objectName)), first) AS firstName,
          ifNull(any(if(isForward, objectName, subjectName)), second) AS secondName,
          sum(bigrams) AS allBigrams, sumIf(interactions, isForward) AS allInteractions,
          sum(warmth * weight) / sumIf(weight, warmth IS NOT NULL) AS meanWarmth,
          sumMapIf(CAST(relations.kinds.kind, 'Array(String)'), relations.kinds.probability * weight, isForward) AS sums,
          sumIf(weight, isForward) AS weights
        FROM ${currentRows("relations_versions AS relations", `series = {series:String} AND document IN (${STEP_DOCUMENTS})`)}
        GROUP BY series, first, second)
      ${BUSIEST} ${PAGE}`,
  }),

  "pair-map": list({
    summary: "The 60 busiest pairs of a series, and how alike each is to the others",
    parameters: { series: name },
    row: { ...coupleColumns, likeness: z.array(z.number()).describe("to each of the 60, in order, from 0 to 1") },
    sql: `
      SELECT ${COUPLE}, arrayMap(others -> round(${likeness("vectors", "others")}, 3), everyone) AS likeness FROM (
        SELECT *, groupArray(vectors) OVER (${BUSIEST} ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS everyone
        FROM ${couples(`series = {series:String} AND coupleId IN (${MAPPED_COUPLES})`)})
      ${BUSIEST} ${PAGE}`,
  }),

  pair: list({
    summary: "One pair in each direction, the one asked for first, with its evidence, turning points and vector",
    parameters: couple,
    row: {
      ...coupleColumns,
      kinds: z.array(
        likelyKind.extend({
          evidence: z
            .object({ text: z.string(), document: z.string(), kind: z.string(), stated: z.boolean() })
            .describe("its text is empty where there is none"),
        }),
      ),
      turningPoints: z.array(
        z.object({
          document: z.string(),
          kind,
          from: z.string(),
          to: z.string(),
          warmthBefore: z.number(),
          warmthAfter: z.number(),
        }),
      ),
      enoughEpisodes: z.boolean().describe("whether there are enough to look for turning points"),
      corrections,
      exchanges,
      vector: z.array(z.number()),
      modelVersion: z.int(),
    },
    sql: `
      SELECT series, subject, object, ${NAMES}, bigrams, interactions, warmth, kinds, archetype, drift, turningPoints,
        toBool(drift IS NOT NULL) AS enoughEpisodes, corrections, exchanges, vector, modelVersion
      FROM relations WHERE ${EITHER_WAY} AND document = '' ORDER BY subject != {subject:String} ${PAGE}`,
  }),

  "pair-episodes": list({
    summary: "A pair in each episode, in story order",
    parameters: couple,
    row: {
      ...workColumns,
      bigrams: namedPair.bigrams,
      interactions: namedPair.interactions,
      warmth,
      kinds,
      likeness: z.number().nullable().describe("the cosine to the pair's whole series; null until one model has both"),
    },
    sql: `
      WITH (SELECT groupArray((subject, modelVersion, vector)) FROM relations WHERE ${EITHER_WAY} AND document = '') AS wholes
      SELECT ${WORK}, allBigrams AS bigrams, allInteractions AS interactions, meanWarmth AS warmth, ownKinds AS kinds, likeness
      FROM (
        WITH arrayFirst(each -> each.1 = subject AND each.2 = modelVersion, wholes).3 AS usual
        SELECT ifNull(documentKind, 'script') AS kind, document, sum(bigrams) AS allBigrams,
          max(interactions) AS allInteractions, avg(warmth) AS meanWarmth,
          anyIf(${BARE_KINDS}, subject = {subject:String}) AS ownKinds,
          avgOrNullIf(${cosine("vector", "usual")}, notEmpty(usual)) AS likeness
        FROM relations WHERE ${EITHER_WAY} AND document != '' GROUP BY kind, document
      ) AS episodes JOIN (SELECT ${WORK}, place FROM headings WHERE ${THIS_STORY}) AS story USING (kind, document)
      ORDER BY place, kind ${PAGE}`,
  }),

  "similar-pairs": list({
    summary: "The pairs most like this one. Each subject stands to its object as this one's does",
    parameters: {
      ...couple,
      elsewhere: z.enum(["true", "false"]).default("false").describe("whether to leave out its own series"),
    },
    row: { ...coupleColumns, scopeTitle: z.string(), likeness: z.number().describe("the cosine of their vectors") },
    sql: `
      WITH (SELECT (any(modelVersion), any(vector), any(${PAIR_SIZE})) FROM relations_versions FINAL WHERE ${THIS_WAY} AND document = '') AS own,
      ${nearestCouples}
      SELECT ${COUPLE}, ifNull(workTitle, scope) AS scopeTitle, likeness FROM (
        SELECT ${COUPLE}, series AS scope,
          arrayMax(arrayMap(each -> if(each.1 = own.1, ${cosine("each.2", "own.2")}, 0), vectors)) AS likeness
        FROM ${couples(
          isAmong("nearest.1", "nearest.2"),
          `if(modelVersion = own.1, -${cosine("vector", "own.2")}, 1)`,
          `NOT (${EITHER_WAY})`,
        )}
        WHERE likeness > 0 ORDER BY likeness DESC, series, subject, object ${PAGE}
      ) AS page ${workTitlesOf("nearest.1")}
      ORDER BY likeness DESC, series, subject, object`,
  }),

  archetypes: list({
    summary: "The pairs of each kind and tone, largest first",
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
