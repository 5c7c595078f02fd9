import { pipeline } from "node:stream/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { reaches } from "../../pipelines/position.js";
import { apiLimits, EVENT_TOPICS } from "../../schemas/api.js";
import { aborted } from "../engine/aborted.js";
import type { RoleContext } from "../roles/role.js";
import { list } from "../settings/values.js";
import { EventFeed } from "./event-feed.js";
import { EVENT_ID, positionOf } from "./event-frames.js";
import { type Api, failures } from "./routes.js";

/** A reader that takes nothing for this long is cut off. It loses nothing: it can resume. */
const STALL_MS = 60_000;

const eventId = z.string().regex(EVENT_ID, "expected the id of an event");

const route = {
  method: "get",
  path: "/api/events",
  operationId: "events",
  summary: "Follows the output topics as server-sent events",
  description:
    'An event is named for its topic, and its data is {"key", "value"}, with a null value for a removal. ' +
    "Send the last id that you handled as Last-Event-ID to resume just after it.",
  request: {
    query: z.strictObject({
      topics: list(z.enum(EVENT_TOPICS))
        .default([...EVENT_TOPICS])
        .meta({ param: { explode: false } }),
      series: z.string().optional().describe("leave out the records of other series"),
      from: z.enum(["start", "now"]).default("now").describe("`start` sends the current state first"),
    }),
    headers: z.object({ "last-event-id": eventId.optional() }),
  },
  responses: {
    200: { description: "The stream", content: { "text/event-stream": { schema: z.string() } } },
    ...failures,
  },
} as const;

export function addEventRoute(api: Api, { log, logger }: RoleContext, ending: AbortSignal): void {
  let feed: EventFeed | undefined;
  let readers = 0;

  api.openapi(route, async (c) => {
    const { from, ...selection } = c.req.valid("query");
    const lastId = c.req.valid("header")["last-event-id"];
    const ends = await log.ends(EVENT_TOPICS);
    const start = lastId === undefined ? (from === "now" ? ends : {}) : positionOf(lastId);
    if (!reaches(ends, start)) throw new HTTPException(409, { message: "that event id is past the end of this log" });
    if (readers >= apiLimits.eventStreams) throw new HTTPException(503, { message: "too many event streams are open" });
    const { outgoing } = c.env;
    if (c.req.raw.method === "HEAD" || outgoing.destroyed) return c.body(null, 200);

    readers++;
    feed ??= new EventFeed(log, ends);
    const reading = new AbortController();
    const stopping = aborted(ending).subscribe(() => outgoing.destroy());
    outgoing.once("close", () => {
      stopping.unsubscribe();
      reading.abort();
      if (--readers > 0) return;
      feed?.close();
      feed = undefined;
    });
    outgoing.setTimeout(STALL_MS, () => outgoing.destroy());
    outgoing.writeHead(200, {
      "content-type": "text/event-stream",
      "cache-control": "no-store",
      "x-accel-buffering": "no",
    });
    pipeline(feed.read(start, selection, reading.signal), outgoing).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") logger.warn(`an event stream failed: ${error.message}`);
    });
    return RESPONSE_ALREADY_SENT;
  });
}
