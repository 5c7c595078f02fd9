// ClickHouse locks its folder too, but it prints an error of its own each time that it finds the lock taken.
import { closeSync, mkdirSync, openSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryLock } from "fs-native-extensions";
import { InputError } from "../../schemas/errors.js";

class Held extends InputError {}

const PATIENCE_MS = 60_000;

/** All connections of a process share one engine, and so one lock. */
const locks = new Map<string, { descriptor: number; holders: Set<symbol> }>();

function lock(folder: string): number {
  mkdirSync(folder, { recursive: true });
  const descriptor = openSync(join(folder, "open.lock"), "a");
  if (tryLock(descriptor)) return descriptor;
  closeSync(descriptor);
  throw new Held(`another process has ${folder} open, which only one can at a time. Stop it, or wait for it to end.`);
}

/** Takes the folder for this process, and gives the function that lets it go. */
export function holdFolder(path: string): () => void {
  const [folder, holder] = [resolve(path), Symbol()];
  if (!locks.has(folder)) locks.set(folder, { descriptor: lock(folder), holders: new Set() });
  const { descriptor, holders } = locks.get(folder)!;
  holders.add(holder);
  return () => {
    if (!holders.delete(holder) || holders.size > 0) return;
    locks.delete(folder);
    closeSync(descriptor);
  };
}

/** Tries again for a while, because a command holds the folder only for as long as one question takes. */
export async function whenFree<Opened>(open: () => Promise<Opened>): Promise<Opened> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    try {
      return await open();
    } catch (error) {
      if (!(error instanceof Held) || Date.now() > deadline) throw error;
    }
  }
}
