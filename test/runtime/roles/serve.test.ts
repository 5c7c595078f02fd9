import { request } from "node:http";
import { lastValueFrom } from "rxjs";
import { expect, test } from "vitest";
import { queries } from "../../../dashboards/queries/catalogue.js";
import { questions } from "../../../runtime/editorial/questions.js";
import { healthRoutes } from "../../../runtime/http/health.js";
import { serveRole } from "../../../runtime/roles/serve.js";
import { apiLimits } from "../../../schemas/api.js";
import { decodeDocument } from "../../../schemas/document.js";
import { keyOf } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { message, work } from "../../support/archive.js";
import { startClickHouseFront } from "../../support/clickhouse-front.js";
import { servedArchive } from "../../support/serving.js";

const { log, context, serve, store } = await servedArchive([work("a")]);
const url = await serve();
const TOKEN = "0123456789abcdef";
const JSON_BODY = { "content-type": "application/json" };
const EPISODE = JSON.stringify({ id: "harbour/s01e01", text: "MARA: Row." });

/** Unlike `fetch`, this sends any header that it is given. */
const statusOf = (address: string, headers: object = {}, body?: string) =>
  new Promise((resolve, reject) => {
    const options = { method: body ? "POST" : "GET", headers: { ...headers } };
    request(address, options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });

async function post(path: string, body: string | Uint8Array<ArrayBuffer>) {
  const response = await fetch(url + path, { method: "POST", headers: JSON_BODY, body });
  return { status: response.status, ...(await response.json()) };
}

test("a submitted document is in the log when it is acknowledged", async () => {
  expect(await post("/api/documents?kind=script", EPISODE)).toMatchObject({ status: 202, id: "harbour/s01e01" });
  const stored = (await log.lookUp("scripts", ["harbour/s01e01"])).get("harbour/s01e01");
  expect(decodeDocument(stored!.value!).text).toBe("MARA: Row.");
});

test.each([
  ["no kind", "", EPISODE, 400, /kind/],
  ["no text", "?kind=summary", '{"id": "x"}', 400, /either text or content/],
  ["broken JSON", "?kind=summary", "{", 400, /JSON/],
  ["Latin-1", "?kind=summary", new Uint8Array(Buffer.from('{"id": "x", "text": "Zoë"}', "latin1")), 400, /UTF-8/],
])("a submission with %s is refused with its cause", async (_, query, body, status, cause) => {
  expect(await post(`/api/documents${query}`, body)).toEqual({ status, error: expect.stringMatching(cause) });
  expect(await log.count("summaries")).toBe(0);
});

test("a body over the limit is refused before it is read", async () => {
  const headers = { ...JSON_BODY, "content-length": apiLimits.bodyBytes + 1, connection: "close" };
  expect(await statusOf(`${url}/api/documents?kind=script`, headers, "{")).toBe(413);
});

test("scoring says what it lacks", async () => {
  expect(await post("/api/score", '{"text": "Mara rows."}')).toEqual({
    status: 503,
    error: expect.stringMatching(/model/),
  });
  expect(await post("/api/score", JSON.stringify({ text: "a".repeat(500_001) }))).toMatchObject({ status: 400 });
});

test.each(["limit=0", "limit=x", "offset=-1", "offset=", "seires=typo"])(
  "a query with %s is refused by name",
  async (query) => {
    const response = await fetch(`${url}/api/works?${query}`);
    expect([response.status, (await response.json()).error]).toEqual([
      400,
      expect.stringContaining(query.split("=")[0]!),
    ]);
  },
);

test.each([
  [{ origin: "https://elsewhere.example" }],
  [{ origin: "null" }],
  [{ "sec-fetch-site": "cross-site" }],
  [{ "sec-fetch-site": "same-site" }],
  [{ host: "rebound.example", "sec-fetch-site": "same-origin" }],
])("a request with %o can neither read nor post", async (headers) => {
  expect(await statusOf(`${url}/api/totals`, headers)).toBe(403);
  expect(await statusOf(`${url}/api/documents?kind=summary`, { ...JSON_BODY, ...headers }, EPISODE)).toBe(403);
});

test("a form cannot post, and the page can be neither framed nor made to load from elsewhere", async () => {
  expect(await statusOf(`${url}/api/documents?kind=summary`, { "content-type": "text/plain" }, EPISODE)).toBe(415);
  const { headers, status } = await fetch(url);
  expect(status).toBe(200);
  expect(headers.get("content-security-policy")).toMatch(/default-src 'self'.*frame-ancestors 'none'/);
  expect(await statusOf(`${url}/..%2f..%2fpackage.json`)).toBe(404);
});

test("an address beyond loopback needs a token", async () => {
  await expect(serve({ host: "0.0.0.0" })).rejects.toThrow("needs DRAMATIS_TOKEN");
});

test("with a token, the API asks for it and the health checks do not", async () => {
  const locked = await serve({ token: TOKEN });
  for (const path of ["totals", "events", "changes"]) expect(await statusOf(`${locked}/api/${path}`)).toBe(401);
  expect(await statusOf(`${locked}/api/totals`, { authorization: `Bearer ${TOKEN}0` })).toBe(401);
  expect(await statusOf(`${locked}/api/totals`, { authorization: `Bearer ${TOKEN}`, host: "archive.example" })).toBe(
    200,
  );
  expect([await statusOf(`${locked}/healthz`), await statusOf(`${locked}/readyz`)]).toEqual([200, 200]);
});

test("a port that is taken is named", async () => {
  const { port } = new URL(url);
  await expect(serve({ port })).rejects.toThrow(`port ${port}`);
});

test("the description lists every route", async () => {
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  const names = [
    ...new Set([...Object.keys(queries), ...Object.keys(questions)]),
    "catalogue",
    "export",
    "backlog",
    "changes",
    "events",
    "documents",
    "score",
  ];
  expect(Object.keys(paths)).toEqual(names.map((name) => `/api/${name}`));
  expect(paths["/api/documents"].post.requestBody.content["application/json"].schema.required).toContain("id");
  expect(paths["/api/works"].get.parameters).toContainEqual(
    expect.objectContaining({ name: "limit", required: false, schema: expect.objectContaining({ maximum: 5000 }) }),
  );
});

test("the backlog of a role that is not running comes from the log", async () => {
  const backlog = await (await fetch(`${url}/api/backlog`)).json();
  const { timestamp } = (await log.lookUp("extractions", [keyOf("script", "a")])).values().next().value!;
  expect(backlog).toContainEqual({ role: "personas", lag: 1, since: new Date(timestamp).toISOString() });
  await store([]);
  expect(await (await fetch(`${url}/api/backlog`)).json()).toContainEqual({ role: "sink", lag: 0, since: null });
});

test("a poll for changes ends when the tables change, and tells a metric from the archive", async () => {
  const after = async (mark = "") => (await fetch(`${url}/api/changes?after=${mark}`)).json();
  await store([]);
  const first = await after();
  const waiting = after(first.everything);
  await store([message(topics.metrics, { time: Date.now(), role: "extract", name: "lag", value: 0 })]);
  const second = await waiting;
  expect(second.archive).toBe(first.archive);
  await store([work("b")]);
  expect((await after(second.everything)).archive).not.toBe(first.archive);
});

test("while ClickHouse is away the server is alive but not ready, and still takes documents", async () => {
  const front = await startClickHouseFront(context().settings.data);
  front.down = true;
  const remote = await serve({ clickhouse: front.url });
  expect(await (await fetch(`${remote}/readyz`)).json()).toEqual({ ready: false, failing: ["clickhouse"] });
  expect([await statusOf(`${remote}/healthz`), await statusOf(`${remote}/api/totals`)]).toEqual([200, 503]);
  expect(await statusOf(`${remote}/api/documents?kind=script`, JSON_BODY, EPISODE)).toBe(202);
  front.down = false;
  expect([await statusOf(`${remote}/readyz`), await statusOf(`${remote}/api/totals`)]).toEqual([200, 200]);
  await front.close();
});

test("a process that is draining is not ready", async () => {
  const routes = healthRoutes({ ...context(), lifetime: { stopping: AbortSignal.abort() } });
  expect(await (await routes.request("/readyz")).json()).toEqual({ ready: false, failing: ["running"] });
});

test("the role completes when its input is done", async () => {
  await expect(lastValueFrom(serveRole(context({}, Promise.resolve())), { defaultValue: null })).resolves.toBeDefined();
});
