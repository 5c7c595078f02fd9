import { z } from "zod";
import { queries } from "../../dashboards/queries/catalogue.js";
import { paging } from "../../schemas/api.js";
import type { Database } from "../analytics/database.js";
import { type Api, failures, json, pageShape } from "./routes.js";

/** One `GET /api/NAME` for each query of the catalogue. */
export function addQueryRoutes(api: Api, database: Database): void {
  for (const [name, { summary, parameters, row, sql, paged }] of Object.entries(queries)) {
    const query = z.strictObject({ ...parameters, ...(paged ? paging : {}) });
    const answer = paged ? pageShape(z.object(row)) : z.object(row);
    const responses = { 200: json(summary, answer as z.ZodType), ...failures };
    const route = {
      method: "get",
      path: `/api/${name}`,
      operationId: name,
      summary,
      request: { query },
      responses,
    } as const;

    api.openapi(route, async (c) => {
      const values = c.req.valid("query") as Record<string, unknown>;
      if (!paged) {
        const [found] = await database.select<object>(sql, values);
        return found ? c.json(found, 200) : c.json({ error: `there is no such ${name}` }, 404);
      }
      const { limit, offset } = values as { limit: number; offset: number };
      const rows = await database.select<object>(sql, { ...values, limit: limit + 1 });
      return c.json({ items: rows.slice(0, limit), next: rows.length > limit ? offset + limit : null }, 200);
    });
  }
}
