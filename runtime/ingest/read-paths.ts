import { realpath } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { formatNamed } from "../../operators/scripts/formats.js";
import { castsIn } from "./cast-file.js";
import { cmuCorpusIn, cmuPlotsOf, isCmuPlots } from "./cmu.js";
import { filesAt, nameParts, type SourceFile } from "./files.js";
import { type Found, type Refusal, refusal } from "./found.js";
import { type Listing, manifestLookup } from "./manifest.js";
import { metadataOfFlags } from "./metadata.js";
import type { ReadOptions } from "./options.js";
import { jsonIn, jsonLinesIn } from "./records.js";
import { documentIn, type Source } from "./single-file.js";
import { tableIn } from "./tables.js";

export type { Found } from "./found.js";

const COLLECTIONS = new Map([
  ["jsonl", jsonLinesIn],
  ["ndjson", jsonLinesIn],
  ["json", jsonIn],
  ["csv", tableIn],
  ["tsv", tableIn],
]);

const CAST_FILE = /^(?:(.+)\.)?cast\.(?:jsonl?|[ct]sv)$/i;

export const isManifest = (path: string): boolean => /^manifest\.(?:jsonl?|[ct]sv)$/.test(basename(path));

/** Why a file that was found in a folder is no input. */
function reasonToSkip(path: string, format: string): string | undefined {
  if (/^(?:readme|licen[cs]e|changelog)$/.test(nameParts(path).stem)) return "it describes the folder";
  if (/\.gz$/i.test(path) && COLLECTIONS.get(format) !== jsonLinesIn && !isCmuPlots(path)) return "it is compressed";
  if (COLLECTIONS.has(format) || formatNamed(format)) return undefined;
  return format ? `.${format} is not a known format` : "it has no extension: give --format";
}

async function* readFile(
  file: SourceFile,
  options: ReadOptions,
  listing: () => Promise<Listing>,
): AsyncGenerator<Found> {
  const { path, named } = file;
  const servesOthers = isManifest(path) || (cmuPlotsOf(path) ?? path) !== path;
  if ((servesOthers && !named) || resolve(path) === resolve(options.manifest ?? "")) return;
  const [castFile, series = basename(dirname(resolve(path)))] = CAST_FILE.exec(basename(path)) ?? [];
  if (castFile) return yield* await castsIn(path, options, series);
  const format = options.format?.toLowerCase() ?? nameParts(path).extension;
  const cause = named ? undefined : reasonToSkip(path, format);
  if (cause) return yield { type: "skipped", place: path, cause };
  const { kind, ...listed } = await listing();
  const source: Source = {
    ...file,
    realPath: await realpath(path).catch(() => resolve(path)),
    format: format || "txt",
    given: { ...listed, ...metadataOfFlags(options) },
    options: { ...options, kind: options.kind ?? kind },
  };
  const collection = isCmuPlots(path) ? cmuCorpusIn : COLLECTIONS.get(format);
  if (collection) yield* collection(source);
  else yield documentIn(source);
}

/** Reads files that have been listed. `onProgress` is told the share of their bytes that is done. */
export async function* readFiles(
  files: ReadonlyArray<SourceFile | Refusal>,
  options: ReadOptions,
  onProgress?: (share: number) => void,
): AsyncGenerator<Found> {
  const listingOf = manifestLookup(options);
  const total = files.reduce((sum, file) => sum + (file.type === "file" ? file.size : 0), 1);
  let done = 0;
  for (const file of files) {
    if (file.type === "refused") {
      yield file;
      continue;
    }
    let within = 0;
    try {
      for await (const found of readFile(file, options, () => listingOf(file))) {
        if (found.type === "document") within += found.document.text?.length ?? 0;
        onProgress?.((done + Math.min(within, file.size)) / total);
        yield found;
      }
    } catch (error) {
      yield refusal(file.path, error);
    }
    done += file.size;
  }
}

export async function listFiles(paths: readonly string[], { data }: ReadOptions, root?: string) {
  const passed = new Set(data === undefined ? [] : [resolve(data)]);
  const files: Array<SourceFile | Refusal> = [];
  for (const path of paths) for await (const file of filesAt(path, passed, root)) files.push(file);
  return files;
}

/**
 * Reads files and folders into documents and casts, one at a time. What cannot be read comes as a refusal, and the
 * rest goes on.
 */
export async function* readPaths(
  paths: readonly string[],
  options: ReadOptions = {},
  onProgress?: (share: number) => void,
): AsyncGenerator<Found> {
  yield* readFiles(await listFiles(paths, options), options, onProgress);
}
