import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { watch } from "chokidar";
import { bufferTime, concatMap, debounceTime, filter, groupBy, mergeMap, Observable, takeLast } from "rxjs";
import type { Log } from "../../pipelines/log.js";
import { InputError } from "../../schemas/errors.js";
import { cmuPlotsOf } from "./readers/cmu.js";
import { isHidden } from "./files.js";
import type { ReadOptions } from "./options.js";
import { type IngestOutcome, publish, type PublishOptions } from "./publish.js";
import { isManifest, listFiles, readFiles } from "./read-paths.js";

export interface WatchOptions extends ReadOptions, PublishOptions {
  /** How long a file must go unwritten before it counts as complete. */
  settleMs?: number;
}

const SETTLE_MS = 2000;
const GATHER_MS = 100;

/** The path of each file that is there at the start, and again whenever one is written. */
function writesIn(folder: string, { data }: ReadOptions): Observable<string> {
  return new Observable((subscriber) => {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new InputError(`${folder} is not a folder, so it cannot be watched`);
    }
    const ignored = (path: string) =>
      resolve(path) !== resolve(folder) && (isHidden(basename(path)) || resolve(path) === resolve(data ?? folder));
    const watcher = watch(folder, { ignored, ignorePermissionErrors: true })
      .on("add", (path) => subscriber.next(path))
      .on("change", (path) => subscriber.next(path))
      .on("error", (error) => subscriber.error(error));
    return () => void watcher.close();
  });
}

/** A manifest, or the metadata of a corpus, changes other files' documents. */
const affectedBy = (path: string) => (isManifest(path) ? dirname(path) : (cmuPlotsOf(path) ?? path));

async function* publishFiles(
  log: Log,
  folder: string,
  paths: string[],
  options: WatchOptions,
): AsyncGenerator<IngestOutcome> {
  const listed = await listFiles([...new Set(paths.map(affectedBy))], options, folder);
  // A file that is gone by now was a temporary one.
  const files = listed.filter((file) => file.type === "file" || statSync(file.place, { throwIfNoEntry: false }));
  yield* publish(log, readFiles(files, options), { ...options, keepRemovals: true });
}

/**
 * Publishes each new or changed file below a folder once its writes have stopped, beginning with all that is there.
 * It never completes. Deleting a file does not remove its document, and a removed document stays out until its text
 * changes.
 */
export function watchFolder(log: Log, folder: string, options: WatchOptions = {}): Observable<IngestOutcome> {
  const settleMs = options.settleMs ?? SETTLE_MS;
  return writesIn(folder, options).pipe(
    groupBy((path) => path, { duration: (writes) => writes.pipe(debounceTime(settleMs)) }),
    mergeMap((writes) => writes.pipe(takeLast(1))),
    bufferTime(GATHER_MS),
    filter((paths) => paths.length > 0),
    concatMap((paths) => publishFiles(log, folder, paths, options)),
  );
}
