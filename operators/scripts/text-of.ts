import { InputError } from "../../schemas/errors.js";
import type { Document } from "../../schemas/records.js";
import { knownFormat } from "./formats.js";

const STRAY_CONTROLS = /[^\P{Cc}\s](?!\[\d)/gu;

/** Zero-width spaces, direction marks, a joined file's byte-order mark, DOS's end of file and a terminal's colours. */
// oxlint-disable-next-line no-control-regex
const INVISIBLE = /\x1b\[[\d;]{0,20}m|[\x01-\x08\x0e-\x1f\x7f\u200B\u200E\u200F\u202A-\u202E\u2060\uFEFF]/g;

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`"${encoding}" is not a known encoding: try utf-8, utf-16le or windows-1252`);
  }
}

/** Decodes a text piece by piece. `more` says that another piece follows. */
export function chunkDecoder(encoding?: string | null): (bytes: Uint8Array, more?: boolean) => string {
  const decoder = decoderFor(encoding ?? "utf-8");
  return (bytes, more = false) => {
    try {
      // Outside streaming mode, Node 20 decodes windows-1252 as Latin-1, which loses curly quotes and dashes.
      return decoder.decode(bytes, { stream: true }) + (more ? "" : decoder.decode());
    } catch {
      throw new InputError(
        `its bytes are not valid ${decoder.encoding.toUpperCase()}: if it is text, name its encoding with --encoding (such as windows-1252 or utf-16le) or save it as UTF-8`,
      );
    }
  };
}

/** Accents come out composed, however the system that saved them wrote them. */
export const decodeText = (bytes: Uint8Array, encoding?: string | null): string =>
  chunkDecoder(encoding)(bytes).normalize();

/** Refuses what cannot be a text, whatever its format. What would not show becomes spaces, so that no word moves. */
export function checkedText(written: string): string {
  const opening = written.slice(0, 1000);
  if (written.includes("\0") || (opening.match(STRAY_CONTROLS)?.length ?? 0) > Math.max(4, 0.05 * opening.length)) {
    throw new InputError(
      "it holds binary data: if it is UTF-16 text, give --encoding utf-16le, or else save it as text",
    );
  }
  if (/^(?:\{\\rtf|%PDF-)/.test(opening)) throw new InputError("it is RTF or PDF, not text: save it as plain text");
  const text = written.replace(INVISIBLE, (mark) => " ".repeat(mark.length));
  if (!/\S/.test(text)) throw new InputError("it is empty");
  return text;
}

export const textOf = ({ text, content, encoding }: Document): string =>
  checkedText(text ?? decodeText(content ?? new Uint8Array(), encoding));

/** A PDF becomes its laid-out text, which is far smaller. Any other document is left as it is. */
export async function withPdfAsText<Each extends Pick<Document, "text" | "content" | "format" | "encoding">>(
  document: Each,
): Promise<Each> {
  if (knownFormat(document.format) !== "pdf" || !document.content) return document;
  const { pdfText } = await import("./pdf/pdf.js");
  return { ...document, text: await pdfText(document.content), content: null, format: null, encoding: null };
}
