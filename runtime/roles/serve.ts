import { setMaxListeners } from "node:events";
import {
  catchError,
  concatMap,
  defer,
  finalize,
  map,
  merge,
  NEVER,
  type Observable,
  takeUntil,
  throwError,
} from "rxjs";
import { InputError } from "../../schemas/errors.js";
import { aborted } from "../engine/aborted.js";
import { Database } from "../analytics/database.js";
import { migrate } from "../analytics/migrate.js";
import { createApp } from "../http/app.js";
import { isLoopback } from "../http/guards.js";
import { listen } from "../http/listen.js";
import { TextScorer } from "../http/text-scorer.js";
import { USUAL_PORT } from "../settings/serve.js";
import type { RoleContext } from "./role.js";

/** Most of a small query's time is planning, on one thread. Node has four for such work, and the sink needs one. */
const QUERIES_AT_ONCE = 2;

async function openDatabase({ settings }: RoleContext): Promise<Database> {
  if (settings.token === undefined && !isLoopback(settings.host)) {
    throw new InputError(`--host ${settings.host} can be reached from other machines, so it needs DRAMATIS_TOKEN`);
  }
  const database = await Database.open(settings, QUERIES_AT_ONCE);
  // A server's tables are the sink's to make, and the page is served while that server is away.
  if (!settings.clickhouse) await migrate(database);
  return database;
}

function serve(context: RoleContext, database: Database): Observable<{ url: string }> {
  const { log, settings, lifetime } = context;
  const ending = new AbortController();
  setMaxListeners(0, ending.signal);
  const scorer = new TextScorer(log, settings);
  const app = createApp(context, database, scorer, ending.signal);
  const listenOn = (port: number) => listen(app, { host: settings.host, port, flag: "--port" });
  return listenOn(settings.port ?? USUAL_PORT).pipe(
    catchError((error: unknown) => (settings.port === undefined ? listenOn(0) : throwError(() => error))),
    map((url) => ({ url })),
    takeUntil(merge(aborted(lifetime.stopping), lifetime.inputDone ?? NEVER)),
    finalize(() => {
      ending.abort();
      void scorer.close();
      void database.close();
    }),
  );
}

/** Emits the page's address once it is listening. */
export const serveRole = (context: RoleContext): Observable<{ url: string }> =>
  defer(() => openDatabase(context)).pipe(concatMap((database) => serve(context, database)));
