// The parts of the queries on pairs that read `pair_index`. It has millions of rows, so even there only some are merged.
import { INVERSE_KIND, KINDS } from "../../schemas/kinds.js";
import { axisOf, cellOf, COMMON_CELL } from "../../schemas/tables/indexes.js";
import { currentRows, distanceTo, IN_SERIES_INDEX, PAIR_SIZE, setOf } from "./query.js";

const WANTED = "({limit:UInt32} + {offset:UInt32})";

/** Only a pair's bigrams differ between its directions, and most scopes have none. */
export const sizedScopes = `
  SELECT scopeId, sum(bigrams) AS total, total + sumIf(interactions, NOT isBackward) AS size FROM (
    SELECT scopeId, isBackward, bigrams, interactions FROM pair_index FINAL WHERE NOT isBackward
    UNION ALL
    SELECT scopeId, isBackward, bigrams, interactions
    FROM ${currentRows("pair_index", "scopeId IN (SELECT scopeId FROM pair_index WHERE isBackward AND bigrams > 0)")}
    WHERE isBackward)
  GROUP BY scopeId`;

const OF_KIND = [
  "{kind:String} = ''",
  ...KINDS.map((kind) => `({kind:String} = '${kind}' AND greatest(${kind}, ${INVERSE_KIND[kind]}) > 0)`),
].join(" OR ");

const IS_ASKED = `${IN_SERIES_INDEX} AND (${OF_KIND})
  AND ({character:String} = '' OR subjectId = cityHash64({character:String}) OR objectId = cityHash64({character:String}))`;

/** The largest of these couples as they now are, each as its negated size, `coupleId` and `scopeId`. */
const largestAmong = (coupleIds: string, isNeeded = "true") => `(
  SELECT arraySort(groupArray((-toInt64(size), coupleId, scopeId))) FROM (
    SELECT scopeId, coupleId, sum(bigrams) + max(interactions) AS size FROM ${currentRows("pair_index", `coupleId IN ${coupleIds}`)}
    WHERE ${isNeeded} AND ${IS_ASKED} GROUP BY scopeId, coupleId ORDER BY size DESC, coupleId LIMIT ${WANTED}))`;

const STORED_LARGEST = `(SELECT (groupArray(coupleId), min(sizeBound)) FROM (
  SELECT coupleId, sizeBound FROM pair_index WHERE ${IS_ASKED} ORDER BY sizeBound DESC LIMIT 8 * ${WANTED}))`;

const CONTENDERS = `(SELECT coupleId FROM pair_index WHERE NOT isSettled AND ${IS_ASKED} AND sizeBound >= reached)`;

/**
 * Defines `busiest`, a page of couples, each as its negated size, `coupleId` and `scopeId`. It ranks the couples of
 * the largest stored rows, which as a rule settles it. Where stale rows or ties leave room for another to be as large,
 * all such are ranked, so the page is exact.
 */
export const busiestCouples = `
  ${STORED_LARGEST} AS stored,
  ${largestAmong("stored.1")} AS likely,
  -likely[${WANTED}].1 AS reached,
  length(stored.1) < 8 * ${WANTED} OR reached > stored.2 AS isSettled,
  arraySlice(if(isSettled, likely, ${largestAmong(CONTENDERS, "NOT isSettled")}), {offset:UInt32} + 1) AS busiest`;

/** Up to this many rows, a search reads every cell. */
const SMALL_INDEX = 200_000;
/**
 * How far short of the vector's own two axes those of a cell may fall. It trades recall for time, and narrows from 0.2
 * at half a million rows to 0.1 at eight million, because in a larger index the nearest are nearer.
 */
const MARGIN = `if(storedRows <= ${SMALL_INDEX}, 2, 0.2 * pow(500000 / storedRows, 0.25))`;

/** Each axis, with how far the vector reaches along it, the furthest first. */
const AXES = `arrayReverseSort(arrayFlatten(arrayMap((x, dimension) ->
  arrayMap(sign -> (sign * x / L2Norm(own.2), ${axisOf("dimension", "sign")}), [1, -1]),
  arraySlice(own.2, 1, 32), arrayEnumerate(arraySlice(own.2, 1, 32)))))`;

const NEAR_CELLS = `
  WITH ${AXES} AS axes, (SELECT count() FROM pair_index) AS storedRows, ${MARGIN} AS margin
  SELECT ${cellOf("first.2", "second.2")} FROM (SELECT 1) ARRAY JOIN axes AS first ARRAY JOIN axes AS second
  WHERE first.1 >= axes[1].1 - margin AND second.1 >= axes[if(first = axes[1], 2, 1)].1 - margin
  UNION ALL SELECT ${COMMON_CELL}`;

/** A pair of one sentence has the purest vector of its kind, but it is no answer for two who share a hundred episodes. */
const IS_COMPARABLE = `modelVersion = own.1 AND 4 * ${PAIR_SIZE} >= sqrt(own.3) AND length(quantised) = length(own.2)
  AND ({elsewhere:String} = 'false' OR scopeId != cityHash64({series:String}))`;

/** Each as its `coupleId`, `isBackward` and `version`, the nearest first. */
const STORED_NEAREST = `
  SELECT arraySort(groupArray((distance, coupleId, isBackward, version))) FROM (
    SELECT ${distanceTo("own.2")} AS distance, coupleId, isBackward, version FROM pair_index
    WHERE cell IN (${NEAR_CELLS}) AND ${IS_COMPARABLE} ORDER BY distance, coupleId LIMIT 4 * ${WANTED} + 200)`;

/**
 * Defines `nearest`, the `scopeId` and `coupleId` of a few more couples than are wanted, whose current vectors are
 * nearest to `own`: a model's version, a vector and its pair's size.
 */
export const nearestCouples = `
  (${STORED_NEAREST}) AS stored,
  (SELECT groupArray((scopeId, coupleId)) FROM (
    SELECT scopeId, coupleId, indexOf(arrayZip(stored.2, stored.3, stored.4), (coupleId, isBackward, max(version))) AS rank
    FROM pair_index WHERE coupleId IN ${setOf("stored.2")} GROUP BY isBackward, scopeId, coupleId
    HAVING rank > 0 ORDER BY rank LIMIT 1 BY coupleId LIMIT ${WANTED} + intDiv(${WANTED}, 4) + 10)) AS nearest`;
