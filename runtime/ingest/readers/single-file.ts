import { isBinary } from "../../../operators/scripts/formats.js";
import { decodeText } from "../../../operators/scripts/text-of.js";
import { toDocument } from "../../../schemas/document.js";
import { limits } from "../../../schemas/limits.js";
import type { Document } from "../../../schemas/records.js";
import { asText, type Body } from "../../extract/conversion/as-text.js";
import { bytesOf } from "../files.js";
import { type DocumentItem, type Refusal, refusal, withNote } from "../items.js";
import { noteOnDate } from "../metadata/dates.js";
import { episodeId, pathId } from "../metadata/ids.js";
import { type Metadata, metadataOfFile } from "../metadata/metadata.js";
import { checkDocument, unreadableDocument } from "./check.js";
import type { FileContext } from "./file-context.js";

/** As text, so that equal texts are one revision whatever their encoding and their line ends. */
async function textBody(raw: Body): Promise<Body> {
  const converted = await asText(raw);
  if (converted !== raw) return converted;
  const text = decodeText(raw.content!, raw.encoding).replace(/\r\r?\n|\r/g, "\n");
  return { text, content: null, format: raw.format === "txt" ? null : raw.format, encoding: null };
}

function documentWith(body: Body, file: FileContext): [Document, Metadata] {
  const metadata = { ...metadataOfFile(file.path, body.text ?? ""), ...file.given };
  const id = metadata.id ?? episodeId(metadata) ?? pathId(file, metadata.series);
  return [toDocument({ ...metadata, ...body, id, source: file.realPath }), metadata];
}

/** Reads a file that is one document. */
export async function documentIn(file: FileContext): Promise<DocumentItem | Refusal> {
  const { path, format, given, options } = file;
  const known = { kind: options.kind, defaultId: given.id === undefined };
  let raw: Body | undefined;
  try {
    const content = await bytesOf(path, isBinary(format) ? undefined : limits.documentBytes);
    raw = { content, text: null, format, encoding: options.encoding ?? null };
    const [document, { writtenDate }] = documentWith(await textBody(raw), file);
    const item = await checkDocument(path, document, known);
    return item.type === "document" ? withNote({ ...item, guessed: !options.kind }, noteOnDate(writtenDate)) : item;
  } catch (error) {
    if (!raw || raw.content!.length > limits.documentBytes) return refusal(path, error);
    return unreadableDocument(path, error, documentWith(raw, file)[0], known);
  }
}
