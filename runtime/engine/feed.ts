import { from, type Observable, tap } from "rxjs";
import type { ReadOptions } from "../ingest/options.js";
import { type IngestOutcome, publish } from "../ingest/publish.js";
import { readPaths } from "../ingest/read-paths.js";
import { watchFolder } from "../ingest/watch.js";
import type { RoleContext } from "../roles/role.js";

/** Ingests a folder for `run --watch`: once if the run is to end when idle, and otherwise as its files change. */
export function feedFrom(
  folder: string,
  options: ReadOptions,
  { log, logger, lifetime }: RoleContext,
): Observable<IngestOutcome> {
  const outcomes = lifetime.inputDone
    ? from(publish(log, readPaths([folder], options), { keepRemovals: true }))
    : watchFolder(log, folder, options);
  const levels = { taken: "info", refused: "warn", unchanged: "debug", skipped: "debug" } as const;
  return outcomes.pipe(tap(({ status, ...details }) => logger[levels[status]](details, status)));
}
