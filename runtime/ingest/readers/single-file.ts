import { decodeText, withPdfAsText } from "../../../operators/scripts/text-of.js";
import { toDocument } from "../../../schemas/document.js";
import { InputError } from "../../../schemas/errors.js";
import { limits } from "../../../schemas/limits.js";
import type { Document } from "../../../schemas/records.js";
import { checkDocument } from "./check.js";
import { noteOnDate } from "../metadata/dates.js";
import { bytesOf, type SourceFile } from "../files.js";
import { type DocumentItem, type Refusal, refusal, withNote } from "../items.js";
import { episodeId, pathId } from "../metadata/ids.js";
import { type Metadata, metadataOfFile } from "../metadata/metadata.js";
import type { ReadOptions } from "../options.js";

/** A file with all that is known of it before it is opened. */
export interface FileContext extends SourceFile {
  /** Where it really is, which tells one file from another. */
  realPath: string;
  format: string;
  /** From the flags and the manifest. */
  given: Metadata;
  options: ReadOptions;
  /** Told how many documents a table or a list holds, once that is known. */
  expect(count: number): void;
}

/** As text where it can be, so that equal texts are one revision whatever their encoding and their line ends. */
async function bodyOf(content: Buffer, { format, options }: FileContext): Promise<Partial<Document>> {
  const raw = { content, text: null, format, encoding: options.encoding ?? null };
  try {
    if (format === "pdf") return await withPdfAsText(raw);
    return {
      text: decodeText(content, options.encoding).replace(/\r\r?\n|\r/g, "\n"),
      format: format === "txt" ? null : format,
    };
  } catch (error) {
    if (error instanceof InputError && content.length <= limits.documentBytes) return raw;
    throw error;
  }
}

/** Reads a file that is one document. */
export async function documentIn(source: FileContext): Promise<DocumentItem | Refusal> {
  const { path, format, given, options, realPath } = source;
  try {
    const body = await bodyOf(await bytesOf(path, format === "pdf" ? undefined : limits.documentBytes), source);
    const metadata = { ...metadataOfFile(path, body.text ?? ""), ...given };
    const id = metadata.id ?? episodeId(metadata) ?? pathId(source, metadata.series);
    const document = toDocument({ ...metadata, ...body, id, source: realPath });
    const item = await checkDocument(path, document, { kind: options.kind, defaultId: given.id === undefined });
    if (item.type !== "document") return item;
    return withNote({ ...item, guessed: !options.kind }, noteOnDate(metadata.writtenDate));
  } catch (error) {
    return refusal(path, error);
  }
}
