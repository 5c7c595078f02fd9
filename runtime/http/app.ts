import { readFileSync } from "node:fs";
import { serveStatic } from "@hono/node-server/serve-static";
import { OpenAPIHono } from "@hono/zod-openapi";
import { bearerAuth } from "hono/bearer-auth";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { apiLimits } from "../../schemas/api.js";
import { InputError } from "../../schemas/errors.js";
import { type Database, Unavailable } from "../analytics/database.js";
import { formatOf, isMissing } from "../analytics/migrate.js";
import { readCheckpoint } from "../analytics/tables.js";
import { NotFound, Refusal } from "../editorial/refusal.js";
import { packageFile } from "../package-files.js";
import type { RoleContext } from "../roles/role.js";
import { addBacklogRoute } from "./backlog-route.js";
import { addChangesRoute } from "./changes-route.js";
import { addDocumentRoutes } from "./document-routes.js";
import { addEditorialRoutes } from "./editorial-routes.js";
import { addEventRoute } from "./event-route.js";
import { addExportRoute } from "./export-route.js";
import { jsonOnly, loopbackNamesOnly, ownPageOnly } from "./guards.js";
import { healthRoutes } from "./health.js";
import { addQueryRoutes } from "./query-routes.js";
import type { Api } from "./routes.js";
import type { TextScorer } from "./text-scorer.js";

const HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    // Observable Plot gives each chart a style element.
    styleSrc: ["'self'", "'unsafe-inline'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
  strictTransportSecurity: false,
});

const TOO_LARGE = `the body is over the limit of ${apiLimits.bodyBytes >> 20} MiB`;
const NEEDS_TOKEN = { message: { error: "send the token as `Authorization: Bearer TOKEN`" } };

function guard(api: Api, token: string | undefined): void {
  api.use(HEADERS);
  if (token === undefined) api.use(loopbackNamesOnly);
  api.use("/api/*", ownPageOnly);
  if (token !== undefined) {
    const messages = {
      noAuthenticationHeader: NEEDS_TOKEN,
      invalidAuthenticationHeader: NEEDS_TOKEN,
      invalidToken: NEEDS_TOKEN,
    };
    api.use("/api/*", bearerAuth({ token, ...messages }));
  }
  api.use(
    "/api/*",
    jsonOnly,
    bodyLimit({ maxSize: apiLimits.bodyBytes, onError: (c) => c.json({ error: TOO_LARGE }, 413) }),
  );
}

function explainFailures(api: Api, { logger }: RoleContext): void {
  api.notFound((c) => c.json({ error: "there is nothing here: /openapi.json lists what there is" }, 404));
  api.onError((error, c) => {
    if (error instanceof HTTPException) return error.res ?? c.json({ error: error.message }, error.status);
    if (error instanceof Refusal) return c.json({ error: error.message }, error instanceof NotFound ? 404 : 400);
    if (isMissing(error)) return c.json({ error: "the sink has not made its tables yet" }, 503);
    if (error instanceof Unavailable || error instanceof InputError) return c.json({ error: error.message }, 503);
    logger.error({ err: error, path: c.req.path }, "a request failed");
    return c.json({ error: "the server failed, and its log says why" }, 500);
  });
}

function describe(api: Api): void {
  const { version } = JSON.parse(readFileSync(packageFile("package.json"), "utf8")) as { version: string };
  api.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  api.doc31("/openapi.json", { openapi: "3.1.0", info: { title: "dramatis", version }, security: [{}, { token: [] }] });
}

/** The page, the API and the health checks. Open streams and polls end when `ending` aborts. */
export function createApp(context: RoleContext, database: Database, scorer: TextScorer, ending: AbortSignal): Api {
  const api: Api = new OpenAPIHono({
    defaultHook(result) {
      if (result.success) return;
      const causes = result.error.issues.map(({ path, message }) => [...path, message].join(": "));
      throw new HTTPException(400, { message: causes.slice(0, 3).join("; ") });
    },
  });
  api.route("/", healthRoutes(context, { clickhouse: () => formatOf(database).then(() => readCheckpoint(database)) }));
  guard(api, context.settings.token);
  explainFailures(api, context);
  addQueryRoutes(api, database);
  const stores = { log: context.log, tables: database };
  addEditorialRoutes(api, stores);
  addExportRoute(api, stores);
  addBacklogRoute(api, context.log);
  addChangesRoute(api, database, ending);
  addEventRoute(api, context, ending);
  addDocumentRoutes(api, context.log, scorer);
  describe(api);
  api.get(
    "*",
    serveStatic({ root: packageFile("dist/page"), onFound: (_, c) => c.header("cache-control", "no-cache") }),
  );
  return api;
}
