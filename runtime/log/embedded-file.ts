import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, renameSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { open, type RootDatabase } from "lmdb";
import { packageFile } from "../package-files.js";

/** LMDB begins with two pages of at least this size. Its binding crashes on a file that it cannot open. */
const LEAST_PAGE_BYTES = 4096;

// Without overlapping syncs, a commit that a reader can see is already on disk.
export const openLmdb = (path: string): RootDatabase =>
  open({ path, noSubdir: false, maxDbs: 64, overlappingSync: false });

/** Under another name first, so that a database which is there and empty can only be a damaged one. */
function create(path: string): void {
  const draft = `${path}.${randomUUID()}`;
  void openLmdb(draft).close();
  try {
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { recursive: true });
    if (!existsSync(path)) throw error;
  }
}

/** Reading a page that was cut off kills the reader, so another process tries. */
const readsWhole = (path: string): boolean =>
  spawnSync(process.execPath, [packageFile("dist/runtime/log/read-every-page.js"), path]).status === 0;

/** Opens a database, which is made if there is none, and refused if its file has been cut short. */
export function openWholeLmdb(path: string, damaged: (sign: string) => Error): RootDatabase {
  if (!existsSync(path)) create(path);
  const file = join(path, "data.mdb");
  const sizeNow = () => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (sizeNow() < 2 * LEAST_PAGE_BYTES) throw damaged(`data.mdb is missing or has only ${sizeNow()} bytes`);

  const root = openLmdb(path);
  const { pageSize, lastPageNumber } = root.getStats() as { pageSize: number; lastPageNumber: number };
  const wholeSize = pageSize * (lastPageNumber + 1);
  const size = sizeNow();
  if (size >= wholeSize) return root;
  // A sound file can be short too: LMDB never writes the pages that one transaction both takes and frees.
  if (size % pageSize !== 0 || !readsWhole(path)) {
    void root.close();
    throw damaged(`data.mdb has ${size} of its ${wholeSize} bytes`);
  }
  root.transactionSync(() => sizeNow() < wholeSize && truncateSync(file, wholeSize));
  return root;
}
