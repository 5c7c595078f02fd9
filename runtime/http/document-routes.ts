import { z } from "zod";
import type { Log } from "../../pipelines/log.js";
import { scoreRequestShape, scoreShape, submissionShape } from "../../schemas/api.js";
import { documentShape, revisionOf, toDocument } from "../../schemas/document.js";
import { documentTopics } from "../../schemas/topics.js";
import { badRequest, parseBody } from "./body.js";
import { type Api, failures, json } from "./routes.js";
import type { TextScorer } from "./text-scorer.js";

export function addDocumentRoutes(api: Api, log: Log, scorer: TextScorer): void {
  const document: object = z.toJSONSchema(documentShape, { io: "input", unrepresentable: "any" });
  const submit = {
    method: "post",
    path: "/api/documents",
    operationId: "submit",
    summary: "Adds a document to the archive, or replaces the one of the same kind and id",
    request: {
      query: z.strictObject({ kind: submissionShape.shape.kind }),
      body: { required: true, ...json("A document", document) },
    },
    responses: { 202: json("The document is durable, and will be read", submissionShape), ...failures },
  } as const;

  api.openapi(submit, async (c) => {
    const { kind } = c.req.valid("query");
    const given = await c.req.arrayBuffer().then(parseBody).then(toDocument).catch(badRequest);
    await log.append([documentTopics[kind].message(given)]).catch(badRequest);
    return c.json({ kind, id: given.id, revision: revisionOf(given) }, 202);
  });

  const score = {
    method: "post",
    path: "/api/score",
    operationId: "score",
    summary: "Gives the personas of a text's characters. Nothing is stored or learned",
    request: { body: { required: true, ...json("A plot summary or a script", scoreRequestShape) } },
    responses: { 200: json("Its characters", scoreShape), ...failures },
  } as const;

  api.openapi(score, async (c) => {
    const { text, kind } = c.req.valid("json");
    return c.json(await scorer.score(text, kind).catch(badRequest), 200);
  });
}
