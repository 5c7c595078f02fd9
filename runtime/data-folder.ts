import { randomUUID } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../schemas/errors.js";

const FORMAT = 1;

/** Creates the data folder if need be. One from a newer release is refused before anything in it is opened. */
export function prepareDataFolder(folder: string): void {
  const file = join(folder, "format");
  if (!existsSync(file)) {
    mkdirSync(folder, { recursive: true });
    // Another process may be starting too, and must not read half a file.
    const draft = `${file}.${randomUUID()}`;
    writeFileSync(draft, `${FORMAT}\n`, { flush: true });
    renameSync(draft, file);
  }
  const format = readFileSync(file, "utf8").trim();
  if (format !== String(FORMAT)) {
    throw new InputError(
      `${folder} has data format ${format}, and this release reads format ${FORMAT}. Upgrade dramatis.`,
    );
  }
}

/** Takes the folder for one `run`. The system drops the lock when the process ends, however it ends. */
export async function lockDataFolder(folder: string): Promise<() => void> {
  const { tryLock } = await import("fs-native-extensions");
  prepareDataFolder(folder);
  const descriptor = openSync(join(folder, "run.lock"), "a");
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new InputError(`another dramatis run is using ${folder}. Stop it, or choose another folder with --data.`);
}
