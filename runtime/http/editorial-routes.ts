import { z } from "zod";
import { correctionShape } from "../../schemas/correction.js";
import { CATALOGUE_FORMATS, catalogueRecordShape } from "../../schemas/editorial/catalogue-record.js";
import { receiptShape } from "../../schemas/editorial/corrections.js";
import { decisionShape } from "../../schemas/editorial/review.js";
import { catalogueJsonLd } from "../editorial/catalogue/json-ld.js";
import { catalogueRecord } from "../editorial/catalogue/record.js";
import { catalogueText } from "../editorial/catalogue/text.js";
import { correct, placed } from "../editorial/corrections/publish.js";
import { catalogueParameters, type Question, questions } from "../editorial/questions.js";
import { decide } from "../editorial/review/review.js";
import type { Stores } from "../editorial/stores.js";
import { badRequest, parseBody } from "./body.js";
import { type Api, failures, json, pageShape } from "./routes.js";

function addQuestions(api: Api, stores: Stores): void {
  for (const [name, { summary, parameters, item, answer }] of Object.entries<Question>(questions)) {
    const route = {
      method: "get",
      path: `/api/${name}`,
      operationId: name,
      summary,
      request: { query: parameters },
      responses: { 200: json(summary, pageShape(item)), ...failures },
    } as const;
    api.openapi(route, async (c) => c.json(await answer(stores, c.req.valid("query")), 200));
  }
}

function addCatalogue(api: Api, { tables }: Stores): void {
  const content = {
    "application/json": { schema: catalogueRecordShape },
    "application/ld+json": { schema: z.looseObject({}) },
    "text/plain": { schema: z.string() },
  };
  const route = {
    method: "get",
    path: "/api/catalogue",
    operationId: "catalogue",
    summary: "The catalogue record of a series or a work: its characters' personas, traits and relationships",
    request: { query: catalogueParameters.extend({ format: z.enum(CATALOGUE_FORMATS).default("json") }) },
    responses: { 200: { description: "The record", content }, ...failures },
  } as const;

  api.openapi(route, async (c) => {
    const { format, ...parameters } = c.req.valid("query");
    const record = await catalogueRecord(tables, parameters);
    if (format === "json") return c.json(record, 200);
    if (format === "text") return c.text(catalogueText(record), 200);
    return c.json(catalogueJsonLd(record), 200, { "content-type": "application/ld+json" });
  });
}

function addDecisions(api: Api, stores: Stores): void {
  const request = correctionShape.and(z.object({ undo: z.boolean().optional() }));
  const requests: object = z.toJSONSchema(request.or(z.array(request)), { io: "input", unrepresentable: "any" });
  const publish = {
    method: "post",
    path: "/api/corrections",
    operationId: "correct",
    summary: "Publishes or undoes corrections: all of them, or none if any is refused",
    request: { body: { required: true, ...json("A correction, or a list of them", requests) } },
    responses: {
      202: json("They are durable, and will be applied", z.object({ items: z.array(receiptShape) })),
      ...failures,
    },
  } as const;

  api.openapi(publish, async (c) => {
    const body = await c.req.arrayBuffer().then(parseBody).catch(badRequest);
    return c.json({ items: await correct(stores, placed(body)) }, 202);
  });

  const answer = {
    method: "post",
    path: "/api/review",
    operationId: "decide",
    summary: "Accepts or dismisses a suggestion of the review list, or takes a dismissal back",
    request: { body: { required: true, ...json("The decision", decisionShape) } },
    responses: { 202: json("What was done", z.object({ sentence: z.string() })), ...failures },
  } as const;

  api.openapi(answer, async (c) => c.json({ sentence: await decide(stores, c.req.valid("json")) }, 202));
}

export function addEditorialRoutes(api: Api, stores: Stores): void {
  addQuestions(api, stores);
  addCatalogue(api, stores);
  addDecisions(api, stores);
}
