import { realpathSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";

/** Whether the file that a document came from is no longer there, or is now this one by another path. */
export function hasLeft(former: string, source: string): boolean {
  try {
    return realpathSync.native(former) === source;
  } catch {
    return true;
  }
}

const modified = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;

export const isNewer = (path: string, other: string): boolean => modified(path) >= modified(other);

/** The two folders that differ, once the part that the paths end in alike is taken away. */
function moveBetween(former: string, source: string): string {
  let [from, to] = [former, source];
  while (from !== to && basename(from) === basename(to)) [from, to] = [dirname(from), dirname(to)];
  return `${from}\0${to}`;
}

/** The moves of folders that unchanged files have shown, which vouch for the files that changed on the way. */
export class FolderMoves {
  private readonly seen = new Set<string>();

  add(former: string, source: string): void {
    this.seen.add(moveBetween(former, source));
  }

  explains(former: string, source: string): boolean {
    return this.seen.has(moveBetween(former, source));
  }
}
