import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, renameSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../../runtime/package-files.js";
import { readTuples } from "../../runtime/personas/tuples-file.js";
import type { Extraction } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { corpora } from "../row.js";

export const FILMS = join(corpora, "cmu");
export const READY_TUPLES = join(corpora, "tuples/cmu.jsonl.gz");

/** Extraction takes longer than any of the benchmarks, so its results are kept. Delete them when it changes. */
const kept = process.env.DRAMATIS_EXTRACTIONS ?? ".cache/extractions";

function extracted(name: string, ...input: string[]): string {
  const file = join(kept, `${name}.extractions.jsonl`);
  if (existsSync(file)) return file;
  mkdirSync(kept, { recursive: true });
  const output = openSync(`${file}.part`, "w");
  const command = [packageFile("dist/runtime/cli/main.js"), "extract", ...input];
  execFileSync(process.execPath, command, { stdio: ["ignore", output, "inherit"] });
  closeSync(output);
  renameSync(`${file}.part`, file);
  return file;
}

export const filmsFile = (): string => extracted("cmu", FILMS);
export const episodesFile = (): string => extracted("tng", join(corpora, "startrek/TNG"), "--series", "TNG");

export const extractionsIn = async (file: string): Promise<Extraction[]> =>
  (await readTuples(file)).map((bytes) => topics.extractions.codec.decode(bytes));
