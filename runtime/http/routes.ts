import type { HttpBindings } from "@hono/node-server";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { failureShape } from "../../schemas/api.js";

export type Api = OpenAPIHono<{ Bindings: HttpBindings }>;

export const json = <Schema extends z.ZodType | object>(description: string, schema: Schema) => ({
  description,
  content: { "application/json": { schema } },
});

export const failures = {
  "4XX": json("What is wrong with the request", failureShape),
  503: json("Try again", failureShape),
};

export const pageShape = (item: z.ZodType) =>
  z.object({ items: z.array(item), next: z.int().nullable().describe("the next page's offset") });
