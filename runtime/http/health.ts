import assert from "node:assert";
import { Hono } from "hono";
import { defer, EMPTY, firstValueFrom, ignoreElements, type Observable, timeout } from "rxjs";
import type { RoleContext } from "../roles/role.js";
import { listen } from "./listen.js";

const PATIENCE_MS = 3000;

type Checks = Record<string, () => Promise<unknown>>;

const passes = (check: Checks[string]) =>
  firstValueFrom(defer(check).pipe(timeout(PATIENCE_MS))).then(
    () => true,
    () => false,
  );

/** These need no token, so they say what is wrong and never why. */
export function healthRoutes({ log, lifetime }: RoleContext, more: Checks = {}): Hono {
  const checks: Checks = {
    running: async () => lifetime.stopping.throwIfAborted(),
    log: () => log.ends(["status"]),
    progress: async () => assert(!log.isStalled()),
    ...more,
  };
  return new Hono()
    .get("/healthz", (c) => c.json({ alive: true }))
    .get("/readyz", async (c) => {
      const results = await Promise.all(Object.values(checks).map(passes));
      const failing = Object.keys(checks).filter((_, index) => !results[index]);
      return c.json({ ready: failing.length === 0, failing }, failing.length === 0 ? 200 : 503);
    });
}

/** Answers on `--health-port`, if there is one, until it is unsubscribed. */
export function healthEndpoints(context: RoleContext): Observable<never> {
  const { host, healthPort: port } = context.settings;
  if (port === undefined) return EMPTY;
  return listen(healthRoutes(context), { host, port, flag: "--health-port" }).pipe(ignoreElements());
}
