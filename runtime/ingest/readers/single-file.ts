import { relative, sep } from "node:path";
import { decodeText, withPdfAsText } from "../../../operators/scripts/text-of.js";
import { toDocument } from "../../../schemas/document.js";
import { InputError } from "../../../schemas/errors.js";
import { limits } from "../../../schemas/limits.js";
import type { Document } from "../../../schemas/records.js";
import { checkDocument } from "./check.js";
import { noteOnDate } from "../metadata/dates.js";
import { bytesOf, type SourceFile } from "../files.js";
import { type DocumentItem, type Refusal, refusal, withNote } from "../items.js";
import { episodeId, type Metadata, metadataOfFile, metadataOfFlags } from "../metadata/metadata.js";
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

/** Its path below the folder that was given, without the extension, after the series if there is one. */
export function pathId({ path, root }: SourceFile, series?: string): string {
  const below = relative(root, path).replace(/(?:\.[a-z][a-z\d]{0,9})?(?:\.gz)?$/i, "");
  const id = below.split(sep).join("/").normalize("NFC");
  return series === undefined || `${id}/`.startsWith(`${series}/`) ? id : `${series}/${id}`;
}

const idOf = (file: SourceFile, metadata: Metadata) =>
  metadata.id ?? episodeId(metadata) ?? pathId(file, metadata.series);

/** The file had another id while its header could not be read or no manifest listed it, and perhaps another kind. */
export function withFormerIdentities(item: DocumentItem, source: FileContext): DocumentItem {
  const named = metadataOfFile(source.path);
  const flags = metadataOfFlags(source.options);
  const unlisted = [named, metadataOfFile(source.path, item.document.text ?? "")].map((own) => ({ ...own, ...flags }));
  const ids = new Set([
    item.document.id,
    ...[{ ...named, ...source.given }, ...unlisted].map((each) => idOf(source, each)),
  ]);
  const identities = [...ids].flatMap((id) => (["script", "summary"] as const).map((kind) => ({ kind, id })));
  return { ...item, formerly: identities.filter(({ kind, id }) => kind !== item.kind || id !== item.document.id) };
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
    const document = toDocument({ ...metadata, ...body, id: idOf(source, metadata), source: realPath });
    const item = await checkDocument(path, document, { kind: options.kind, defaultId: given.id === undefined });
    if (item.type !== "document") return item;
    return withNote(
      { ...withFormerIdentities(item, source), guessed: !options.kind },
      noteOnDate(metadata.writtenDate),
    );
  } catch (error) {
    return refusal(path, error);
  }
}
