// Only one process can open the embedded ClickHouse. An engine that has it answers other commands' queries on a
// loopback port, which it names, with a secret, in a file that only its user can read.
import { randomBytes } from "node:crypto";
import { closeSync, existsSync, ftruncateSync, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { tryLock, waitForLock } from "fs-native-extensions";
import { concatMap, defer, finalize, type Observable, tap } from "rxjs";
import { messageOf } from "../../schemas/errors.js";
import { Database, type DatabaseSettings, Unavailable } from "./database.js";
import { analyticsFolder } from "./embedded.js";
import { migrate } from "./migrate.js";
import type { Selector } from "./sql.js";

interface Address {
  url: string;
  secret: string;
}

const addressFile = (data: string) => join(analyticsFolder(data), "engine.json");

async function answering(database: Database, secret: string): Promise<Observable<string>> {
  const [{ Hono }, { bearerAuth }, { listen }] = await Promise.all([
    import("hono"),
    import("hono/bearer-auth"),
    import("../http/listen.js"),
  ]);
  const app = new Hono().use(bearerAuth({ token: secret })).post("/", async (c) => {
    const { query, parameters } = await c.req.json();
    return database.select<object>(query, parameters).then(
      (rows) => c.json(rows),
      (error: unknown) => c.text(messageOf(error), 503),
    );
  });
  return listen(app, { host: "127.0.0.1", port: 0, flag: "--data" });
}

/** Lets other processes query the data folder's tables, until it is unsubscribed. */
export const shareTables = (settings: DatabaseSettings): Observable<unknown> =>
  defer(async () => {
    const database = await Database.open(settings);
    await migrate(database);
    // The system drops the lock however the process ends, so an address that is not locked is not tried.
    const file = openSync(addressFile(settings.data), "w", 0o600);
    await waitForLock(file);
    const secret = randomBytes(16).toString("hex");
    return (await answering(database, secret)).pipe(
      tap((url) => writeSync(file, JSON.stringify({ url, secret } satisfies Address))),
      finalize(() => {
        ftruncateSync(file);
        closeSync(file);
        void database.close();
      }),
    );
  }).pipe(concatMap((sharing) => sharing));

function addressOf(data: string): Address | undefined {
  if (!existsSync(addressFile(data))) return undefined;
  const file = openSync(addressFile(data), "r");
  try {
    const text = tryLock(file, { shared: true }) ? "" : readFileSync(file, "utf8");
    return text ? (JSON.parse(text) as Address) : undefined;
  } finally {
    closeSync(file);
  }
}

/** The tables of the engine that is running in a data folder, if one is. */
export function sharedTables(data: string): Selector | undefined {
  const address = addressOf(data);
  if (!address) return undefined;
  return {
    async select<Row>(query: string, parameters?: Record<string, unknown>) {
      const request = {
        method: "POST",
        headers: { authorization: `Bearer ${address.secret}` },
        body: JSON.stringify({ query, parameters }),
      };
      const response = await fetch(address.url, request).catch((cause: unknown) => {
        throw new Unavailable(`the engine that holds ${analyticsFolder(data)} does not answer: try again`, { cause });
      });
      if (!response.ok) throw new Unavailable(await response.text());
      return (await response.json()) as Row[];
    },
  };
}
