import { createReadStream, type ReadStream } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { OverLimit, readerLimits } from "../../operators/scripts/limits.js";
import type { Sheet } from "../../operators/scripts/office/excel.js";
import { checkedText, chunkDecoder, decodeText, normalised } from "../../operators/scripts/text-of.js";
import { InputError } from "../../schemas/errors.js";
import { limits } from "../../schemas/limits.js";
import { type Refusal, refusal } from "./items.js";

const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

export interface SourceFile {
  type: "file";
  /** As the user would write it. */
  path: string;
  /** The folder that was given, or the file's own when the file was. */
  root: string;
  /** Whether the user named this very file. */
  named: boolean;
  /** False for a pipe, which can be read only once. */
  regular: boolean;
}

/** The encoding of a stream is found from its first chunk. */
const CHUNK_BYTES = 1 << 20;
/** Text that is smaller than this may have been packed at any ratio. */
const SMALL_GZIP_BYTES = 16 << 20;
/** In bytes: a carriage return in UTF-16. */
const LONGEST_EMPTY_LINE = 3;
/** Escapes can make a document's record longer than its text. */
const LONGEST_LINE = 2 * limits.documentBytes;

/** Files of the system, and the lock files of word processors. */
export const isHidden = (name: string): boolean => /^(?:\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/.test(name);

/** The files at or below a path, in natural order. Links are followed, but into each folder only once. */
export async function* filesAt(path: string, passed: Set<string>, root?: string): AsyncGenerator<SourceFile | Refusal> {
  try {
    const stats = await stat(path);
    if (!stats.isDirectory()) {
      const named = root === undefined;
      if (named || stats.isFile())
        yield { type: "file", path, root: root ?? dirname(path), named, regular: stats.isFile() };
      return;
    }
    const folder = await realpath(path);
    if (passed.has(folder) || passed.has(resolve(path))) return;
    passed.add(folder);
    const names = (await readdir(path)).filter((name) => !isHidden(name)).sort(naturalOrder);
    for (const name of names) yield* filesAt(join(path, name), passed, root ?? path);
  } catch (error) {
    yield refusal(path, error);
  }
}

/** In lower case. A last ".gz" is no part of either. */
export function nameParts(path: string): { stem: string; extension: string } {
  const [, stem = "", extension = ""] =
    /^(.+?)(?:\.([a-z][a-z\d]{0,9}))?(?:\.gz)?$/s.exec(basename(path).toLowerCase()) ?? [];
  return { stem, extension };
}

/** Whether a file with this extension is a table or a list. */
export const holdsManyDocuments = (extension: string): boolean => /^(?:jsonl?|ndjson|[ct]sv|xlsx)$/.test(extension);

export async function bytesOf(path: string, most = readerLimits.fileBytes): Promise<Buffer> {
  // A pipe has no size to ask for, so it is read only until it passes the limit.
  const stats = await stat(path);
  const bytes =
    stats.size > most
      ? undefined
      : await (stats.isFile() ? readFile(path) : buffer(createReadStream(path, { end: most })));
  if (!bytes || bytes.length > most) throw new InputError(`it is over the limit of ${most >> 20} MiB: split it`);
  return bytes;
}

export const textIn = async (path: string, encoding?: string, mostBytes?: number): Promise<string> =>
  checkedText(decodeText(await bytesOf(path, mostBytes), encoding));

export async function sheetsIn(path: string, mostBytes?: number): Promise<Sheet[]> {
  const sheets = await (
    await import("../extract/conversion/converter.js")
  ).convert("xlsx", await bytesOf(path, mostBytes));
  if (sheets.length === 0) throw new InputError("it is empty");
  return sheets;
}

async function* unpacked(file: ReadStream): AsyncIterable<Buffer> {
  let bytes = 0;
  // An error of either stream reaches whoever reads the last one.
  for await (const chunk of pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})) {
    bytes += chunk.length;
    if (bytes > SMALL_GZIP_BYTES && bytes > readerLimits.inflation * file.bytesRead) {
      throw new OverLimit("its unpacked text", readerLimits.inflation, "times its size", "unpack it first");
    }
    yield chunk;
  }
}

/** A file's bytes, unpacked if its name ends in ".gz". */
export function chunksIn(path: string): AsyncIterable<Buffer> {
  return /\.gz$/i.test(path)
    ? unpacked(createReadStream(path))
    : createReadStream(path, { highWaterMark: CHUNK_BYTES });
}

/** About how many lines `linesIn` will give, found without decoding them. */
export async function countLines(path: string): Promise<number> {
  let lines = 0;
  let length = 0;
  for await (const chunk of chunksIn(path)) {
    let from = 0;
    for (let end; (end = chunk.indexOf("\n", from)) >= 0; from = end + 1) {
      if (length + end - from > LONGEST_EMPTY_LINE) lines++;
      length = 0;
    }
    length += chunk.length - from;
    if (length > LONGEST_LINE) break;
  }
  return lines + (length > LONGEST_EMPTY_LINE ? 1 : 0);
}

/** The lines of a file of any size, which may be gzipped, with their numbers. Empty ones are left out. */
export async function* linesIn(path: string, encoding?: string): AsyncGenerator<[line: string, number: number]> {
  const decode = chunkDecoder(encoding);
  let rest = "";
  let number = 0;
  let afterReturn = false;
  for await (const chunk of chunksIn(path)) {
    const text = decode(chunk, true);
    const lines: string[] = text.slice(afterReturn && text.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = text.endsWith("\r");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    for (const line of lines) {
      number++;
      if (line.trim()) yield [normalised(line), number];
    }
    if (rest.length > LONGEST_LINE) {
      throw new InputError(`line ${number + 1} is over the limit of ${LONGEST_LINE >> 20} MiB: split it`);
    }
  }
  rest += decode(new Uint8Array());
  if (rest.trim()) yield [normalised(rest), number + 1];
}
