import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, renameSync } from "node:fs";
import { join } from "node:path";
import { linesIn } from "../../runtime/ingest/files.js";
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

/** The series that the crowd rated. */
export const seriesFiles = (): string[] => [
  extracted("shows", join(corpora, "crowd/shows")),
  episodesFile(),
  extracted("ds9", join(corpora, "startrek/DS9"), "--series", "DS9"),
];

/** With their turns and sentences. */
export async function wholeExtractionsIn(file: string): Promise<Extraction[]> {
  const extractions: Extraction[] = [];
  for await (const [line] of linesIn(file)) extractions.push(JSON.parse(line));
  return extractions;
}

/** What one of the scorers beside the corpora makes of these records. */
export function scored<Scores>(scorer: string, labels: string, records: object[]): Scores {
  const input = records.map((record) => JSON.stringify(record)).join("\n");
  const command = [join(corpora, "../tools", scorer), join(corpora, labels)];
  return JSON.parse(execFileSync(process.execPath, command, { input, encoding: "utf8" }));
}

export const extractionsIn = async (file: string): Promise<Extraction[]> =>
  (await readTuples(file)).map((bytes) => topics.extractions.codec.decode(bytes));
