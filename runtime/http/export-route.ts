import { Readable } from "node:stream";
import { z } from "zod";
import { typedName } from "../../schemas/editorial/parts.js";
import type { Stores } from "../editorial/stores.js";
import { exportText } from "../export/export.js";
import { EXPORT_FORMATS, EXPORTS } from "../export/outputs.js";
import { selectionOf } from "../export/selection.js";
import { type Api, failures } from "./routes.js";

const MEDIA_TYPES = { jsonl: "application/jsonl", csv: "text/csv", graphml: "application/graphml+xml" };

const route = {
  method: "get",
  path: "/api/export",
  operationId: "export",
  summary: "The current state of an output, as `dramatis export` prints it",
  request: {
    query: z.strictObject({
      output: z.enum(EXPORTS),
      format: z.enum(EXPORT_FORMATS).default("jsonl"),
      series: typedName.optional().describe("only this series"),
      work: typedName.optional().describe("only the work with this id or title"),
    }),
  },
  responses: {
    200: {
      description: "A file",
      content: Object.fromEntries(Object.values(MEDIA_TYPES).map((type) => [type, { schema: z.string() }])),
    },
    ...failures,
  },
} as const;

export function addExportRoute(api: Api, { log, tables }: Stores): void {
  api.openapi(route, async (c) => {
    const { output, format, ...limits } = c.req.valid("query");
    const text = exportText(log, output, format, await selectionOf(tables, limits));
    return c.body(Readable.toWeb(Readable.from(text, { objectMode: false })) as ReadableStream, 200, {
      "content-type": `${MEDIA_TYPES[format]}; charset=utf-8`,
      "content-disposition": `attachment; filename="${output}.${format}"`,
    });
  });
}
