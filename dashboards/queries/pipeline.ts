import { z } from "zod";
import { whole } from "../../schemas/api.js";
import { count, kind, list, name, PAGE, time } from "./query.js";

const LAST_INSTANT = Date.UTC(2200, 0);
const instant = whole(0, LAST_INSTANT);
const period = {
  from: instant.default(0).describe("milliseconds since 1970"),
  to: instant.default(LAST_INSTANT).describe("milliseconds since 1970"),
};
const IN_PERIOD =
  "metrics.time BETWEEN fromUnixTimestamp64Milli({from:Int64}) AND fromUnixTimestamp64Milli({to:Int64})";

const measured = (metric: string) => `anyOrNullIf(value, name = '${metric}') AS ${metric}`;

export const pipelineQueries = {
  metrics: list({
    summary: "One metric of each role, in up to about 100 steps of time",
    parameters: { name: name.describe("such as documents, lag, latencyMs or perplexity"), ...period },
    row: {
      time,
      role: z.string(),
      seconds: count.describe("the step"),
      perSecond: z.number(),
      mean: z.number(),
      peak: z.number(),
      latest: z.number().describe("the last value in the step"),
    },
    sql: `
      WITH (SELECT toUInt32(greatest(1, ceil(dateDiff('second', min(time), max(time)) / 100))) FROM metrics
        WHERE ${IN_PERIOD}) AS step
      SELECT toDateTime(intDiv(toUnixTimestamp(metrics.time), step) * step, 'UTC') AS time, role, step AS seconds,
        sum(value) / step AS perSecond, avg(value) AS mean, max(value) AS peak, argMax(value, metrics.time) AS latest
      FROM metrics WHERE name = {name:String} AND ${IN_PERIOD} GROUP BY time, role ORDER BY time, role ${PAGE}`,
  }),

  roles: list({
    summary: "What each role last said of itself",
    parameters: {},
    row: {
      role: z.string(),
      lag: count.describe("offsets of input that it had still to read"),
      lastActive: time.nullable(),
      modelVersion: z.int().nullable(),
      backend: z.string().nullable(),
      problem: z.string().nullable(),
      details: z.record(z.string(), z.string()),
    },
    sql: `
      SELECT role, lag, lastActive, modelVersion, backend, problem, details FROM (
        SELECT toString(role) AS role, toInt64(argMaxIf(value, time, name = 'lag')) AS lag, maxOrNull(time) AS lastActive
        FROM metrics WHERE name IN ('lag', 'documents') GROUP BY role
      ) AS measured FULL JOIN roles USING role
      ORDER BY indexOf(['extract', 'personas', 'relations', 'sink'], role), role ${PAGE}`,
  }),

  "training-rounds": list({
    summary: "The relation encoder's training rounds, latest first",
    parameters: period,
    row: {
      time,
      modelVersion: z.number().nullable(),
      trainingLoss: z.number().nullable(),
      heldOutScore: z.number().nullable(),
      trainingSeconds: z.number(),
    },
    sql: `
      SELECT time, ${["modelVersion", "trainingLoss", "heldOutScore", "trainingSeconds"].map(measured).join(", ")}
      FROM metrics WHERE role = 'relations' AND ${IN_PERIOD}
      GROUP BY time HAVING trainingSeconds IS NOT NULL ORDER BY time DESC ${PAGE}`,
  }),

  "dead-letters": list({
    summary: "Documents that could not be read, latest first",
    parameters: {},
    row: { time, kind, document: z.string(), cause: z.string() },
    sql: `SELECT time, kind, document, cause FROM dead_letters ORDER BY time DESC, kind, document ${PAGE}`,
  }),
};
