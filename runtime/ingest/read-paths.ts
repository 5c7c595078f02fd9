import { realpath } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { formatNamed } from "../../operators/scripts/formats.js";
import { castsIn } from "./readers/cast-file.js";
import { cmuCorpusIn, cmuPlotsOf, isCmuPlots } from "./readers/cmu.js";
import { countLines, filesAt, nameParts, type SourceFile } from "./files.js";
import { type Item, type Refusal, refusal, withNote } from "./items.js";
import { type Listing, manifestLookup } from "./metadata/manifest.js";
import { metadataOfFlags } from "./metadata/metadata.js";
import { firstSpellings } from "./metadata/series.js";
import type { ReadOptions } from "./options.js";
import { jsonIn, jsonLinesIn } from "./readers/json/json-files.js";
import type { FileContext } from "./readers/file-context.js";
import { documentIn } from "./readers/single-file.js";
import { tableIn, workbookIn } from "./readers/tables.js";

const COLLECTIONS = new Map([
  ["jsonl", jsonLinesIn],
  ["ndjson", jsonLinesIn],
  ["json", jsonIn],
  ["csv", tableIn],
  ["tsv", tableIn],
  ["xlsx", workbookIn],
]);

const CAST_FILE = /^(?:(.+)\.)?cast\.(?:jsonl?|[ct]sv|xlsx)$/i;

export const isManifest = (path: string): boolean => /^manifest\.(?:jsonl?|[ct]sv|xlsx)$/.test(basename(path));

/** Why a file that was found in a folder is no input. */
function reasonToSkip(path: string, format: string): string | undefined {
  if (/^(?:readme|licen[cs]e|changelog)$/.test(nameParts(path).stem)) return "it describes the folder";
  if (/\.gz$/i.test(path) && COLLECTIONS.get(format) !== jsonLinesIn && !isCmuPlots(path)) return "it is compressed";
  if (COLLECTIONS.has(format) || formatNamed(format)) return undefined;
  return format ? `.${format} is not a known format` : "it has no extension: give --format";
}

const formatOf = ({ path }: SourceFile, { format }: ReadOptions) => format?.toLowerCase() ?? nameParts(path).extension;

/** Whether a file only tells of others, as a manifest does. */
const servesOthers = ({ path, named }: SourceFile, { manifest = "" }: ReadOptions) =>
  (!named && (isManifest(path) || (cmuPlotsOf(path) ?? path) !== path)) || resolve(path) === resolve(manifest);

/** How many documents a file holds, before it is opened. A table counts as one, and a pipe as any number. */
async function expectedOf(file: SourceFile | Refusal, options: ReadOptions): Promise<number> {
  if (file.type === "refused") return 1;
  const { path, named, regular } = file;
  const format = formatOf(file, options);
  if (servesOthers(file, options) || CAST_FILE.test(basename(path)) || (!named && reasonToSkip(path, format))) return 0;
  if (!isCmuPlots(path) && COLLECTIONS.get(format) !== jsonLinesIn) return 1;
  // A fault of the file is told when it is read.
  return regular ? countLines(path).catch(() => 1) : Infinity;
}

async function* readFile(
  file: SourceFile,
  options: ReadOptions,
  listingOf: (file: SourceFile) => Promise<Listing | undefined>,
  expect: FileContext["expect"],
): AsyncGenerator<Item> {
  const { path, named } = file;
  if (servesOthers(file, options)) return;
  const [castFile, series = basename(dirname(resolve(path)))] = CAST_FILE.exec(basename(path)) ?? [];
  if (castFile) return yield* await castsIn(path, options, series);
  const format = formatOf(file, options);
  const cause = named ? undefined : reasonToSkip(path, format);
  if (cause) return yield { type: "skipped", place: path, cause };
  const listing = await listingOf(file);
  const { kind, ...listed } = listing ?? {};
  const source: FileContext = {
    ...file,
    realPath: await realpath(path).catch(() => resolve(path)),
    format: format || "txt",
    given: { ...listed, ...metadataOfFlags(options) },
    options: { ...options, kind: options.kind ?? kind },
    expect,
  };
  const collection = isCmuPlots(path) ? cmuCorpusIn : COLLECTIONS.get(format);
  const unlisted = options.manifest && !listing ? `${options.manifest} does not list it` : undefined;
  if (collection) yield* collection(source);
  else yield withNote(await documentIn(source), unlisted);
}

/** Told of each document, readable or not. The total grows when a table or a list is opened, and a pipe has none. */
export type OnProgress = (done: number, total?: number) => void;

/** Reads files that have been listed. */
export async function* readFiles(
  files: ReadonlyArray<SourceFile | Refusal>,
  options: ReadOptions,
  onProgress?: OnProgress,
): AsyncGenerator<Item> {
  const listingOf = manifestLookup(options);
  const spelled = firstSpellings();
  const counts: number[] = [];
  for (const file of files) counts.push(onProgress ? await expectedOf(file, options) : 0);
  let later = counts.reduce((sum, count) => sum + count, 0);
  let done = 0;
  for (const [index, file] of files.entries()) {
    const before = done;
    let expected = counts[index]!;
    later -= expected;
    const counted = (item: Item) => {
      if (item.type === "skipped" || item.type === "cast") return item;
      const total = Math.max(++done, before + expected) + later;
      onProgress?.(done, Number.isFinite(total) ? total : undefined);
      return item;
    };
    if (file.type === "refused") {
      yield counted(file);
      continue;
    }
    try {
      for await (const item of readFile(file, options, listingOf, (count) => (expected = count)))
        yield counted(spelled(item));
    } catch (error) {
      yield counted(refusal(file.path, error));
    }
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
  onProgress?: OnProgress,
): AsyncGenerator<Item> {
  yield* readFiles(await listFiles(paths, options), options, onProgress);
}
