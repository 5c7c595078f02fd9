import { randomUUID } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../schemas/errors.js";

const FORMAT = 2;

function writeFormat(folder: string): void {
  // Another process may be starting too, and must not read half a file.
  const draft = join(folder, `format.${randomUUID()}`);
  writeFileSync(draft, `${FORMAT}\n`, { flush: true });
  renameSync(draft, join(folder, "format"));
}

/** Creates the data folder if need be, and gives its format. One from a newer release is refused unopened. */
export function prepareDataFolder(folder: string): number {
  const file = join(folder, "format");
  if (!existsSync(file)) {
    mkdirSync(folder, { recursive: true });
    writeFormat(folder);
  }
  const format = readFileSync(file, "utf8").trim();
  if (Number(format) >= 1 && Number(format) <= FORMAT) return Number(format);
  throw new InputError(
    `${folder} has data format ${format}, and this release reads up to ${FORMAT}. Upgrade dramatis.`,
  );
}

/** Takes the folder for one `run`. The system drops the lock when the process ends, however it ends. */
export async function lockDataFolder(folder: string): Promise<() => void> {
  const { tryLock } = await import("fs-native-extensions");
  const format = prepareDataFolder(folder);
  const descriptor = openSync(join(folder, "run.lock"), "a");
  if (tryLock(descriptor)) {
    // The run writes records that earlier releases cannot read, and they should refuse the folder by name.
    if (format < FORMAT) writeFormat(folder);
    return () => closeSync(descriptor);
  }
  closeSync(descriptor);
  throw new InputError(`another dramatis run is using ${folder}. Stop it, or choose another folder with --data.`);
}
