import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pino from "pino";
import { firstValueFrom, lastValueFrom, shareReplay } from "rxjs";
import { afterAll, inject } from "vitest";
import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import type { RoleContext } from "../../runtime/roles/role.js";
import { serveRole } from "../../runtime/roles/serve.js";
import { sinkRole } from "../../runtime/roles/sink.js";
import { settingsSchema } from "../../runtime/settings/schema.js";
import type { Message } from "../../schemas/topics.js";
import { startOldestClickHouse } from "./oldest-clickhouse.js";

/** A data folder for all the tests of a file, because chdb opens one folder in a process. */
export async function servedArchive(messages: Message[]) {
  const data = mkdtempSync(join(tmpdir(), "dramatis-"));
  const log = new EmbeddedLog(data);
  const front = inject("onOldestClickHouse") ? await startOldestClickHouse(join(data, "server")) : undefined;
  const stop = new AbortController();
  const running: Promise<unknown>[] = [];
  afterAll(async () => {
    stop.abort();
    await Promise.allSettled(running);
    await log.close();
    await front?.close();
    rmSync(data, { recursive: true, force: true, maxRetries: 5 });
  });

  const context = (settings: object = {}, inputDone?: Promise<void>): RoleContext => ({
    log,
    settings: settingsSchema.parse({ data, port: 0, clickhouse: front?.url, ...settings }),
    logger: pino({ level: "error" }),
    lifetime: { stopping: stop.signal, inputDone },
  });

  async function serve(settings?: object): Promise<string> {
    const server = serveRole(context(settings)).pipe(shareReplay(1));
    running.push(lastValueFrom(server).catch(() => {}));
    return (await firstValueFrom(server)).url;
  }

  /** Resolves once the tables hold the messages. */
  async function store(more: Message[]): Promise<void> {
    await log.append(more);
    await lastValueFrom(sinkRole(context({}, Promise.resolve())));
  }

  await store(messages);
  return { log, context, serve, store };
}
