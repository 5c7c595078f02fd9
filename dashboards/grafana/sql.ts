import { z } from "zod";
import { fillParameters } from "../../schemas/tables/parameters.js";
import { queries, type QueryName } from "../queries/catalogue.js";
import { IN_SERIES_SCOPE, PART_SIZE } from "../queries/query.js";

/** The last choice of the series variable. Grafana's own "All" would skip the escaping below. */
const EVERY_SERIES = "(all)";

/** Grafana's `sqlstring` format leaves backslashes alone, and they escape in ClickHouse. Percent signs cannot. */
export const variable = (name: string): string => `decodeURLComponent('\${${name}:percentencode}')`;

const series = `if(${variable("series")} = '${EVERY_SERIES}', '', ${variable("series")})`;

const character = variable("character");

/** Among all series a name may be several characters, and the largest part is meant. */
export const CHARACTER_SCOPE = `(SELECT argMax(scope, ${PART_SIZE}) FROM characters
  WHERE character = ${character} AND ${fillParameters(IN_SERIES_SCOPE, { series })})`;

/** What a query's parameters mean on a dashboard. */
const FROM_DASHBOARD = {
  series,
  character,
  scope: CHARACTER_SCOPE,
  from: "${__from}",
  to: "${__to}",
  limit: "5000",
  offset: "0",
};

/** A query of the catalogue as a subquery, with SQL expressions for its parameters. */
export function from(name: QueryName, given: Record<string, string> = {}): string {
  const defaults = Object.entries(queries[name].parameters).flatMap(([parameter, shape]) => {
    const { data } = z.safeParse(shape, undefined);
    return data === undefined ? [] : [[parameter, typeof data === "string" ? `'${data}'` : String(data)]];
  });
  const sql = fillParameters(queries[name].sql, { ...Object.fromEntries(defaults), ...FROM_DASHBOARD, ...given });
  return `(${sql.trim()})`;
}

export const top = (limit: number) => ({ limit: String(limit) });

export const EVERY_SERIES_CHOICES = `SELECT arrayJoin(arrayPushBack(groupArray(series), '${EVERY_SERIES}')) FROM ${from("series")}`;
