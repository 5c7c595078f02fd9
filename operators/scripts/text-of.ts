import { createRequire } from "node:module";
import type * as jschardet from "jschardet";
import { InputError } from "../../schemas/errors.js";
import type { Document } from "../../schemas/records.js";

const STRAY_CONTROLS = /[^\P{Cc}\s](?!\[\d)/gu;

/** Zero-width spaces, direction marks, a joined file's byte-order mark, DOS's end of file and a terminal's colours. */
// oxlint-disable-next-line no-control-regex
const INVISIBLE = /\x1b\[[\d;]{0,20}m|[\x01-\x08\x0e-\x1f\x7f\u200B\u200E\u200F\u202A-\u202E\u2060\uFEFF]/g;

/** Letters and digits, which have ordinary forms of the same length. A full-width comma is no table's delimiter. */
const FULL_WIDTH = /[０-９Ａ-Ｚａ-ｚ]+/g;

const LIGATURE = /[ﬀ-ﬆ]/g;

const DETECTED = ["ascii", "utf-8", "utf-16-le", "utf-16-be", "cp1252"];

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`"${encoding}" is not a known encoding: try utf-8, utf-16le or windows-1252`);
  }
}

let detector: typeof jschardet.chardet | undefined;

/** By the name that `TextDecoder` knows. ASCII counts as UTF-8, since only the first piece of a stream is looked at. */
function encodingOf(bytes: Uint8Array): string {
  detector ??= (createRequire(import.meta.url)("jschardet") as typeof jschardet).chardet;
  const { encoding } = detector.detect(bytes, { includeEncodings: DETECTED, maxBytes: bytes.length || 1 });
  return encoding?.replace("16-", "16").replace("ascii", "utf-8") ?? "utf-8";
}

/** Decodes a text piece by piece. `more` says that another piece follows. */
export function chunkDecoder(encoding?: string | null): (bytes: Uint8Array, more?: boolean) => string {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  return (bytes, more = false) => {
    decoder ??= decoderFor(encoding ?? encodingOf(bytes));
    try {
      // Outside streaming mode, Node 20 decodes windows-1252 as Latin-1, which loses curly quotes and dashes.
      return decoder.decode(bytes, { stream: true }) + (more ? "" : decoder.decode());
    } catch {
      throw new InputError(
        `its bytes are not valid ${decoder.encoding.toUpperCase()}: if it is text, name its encoding with --encoding or save it as UTF-8`,
      );
    }
  };
}

/** With accents composed and ligatures taken apart, however the system that saved them wrote them. */
export const normalised = (text: string): string =>
  text.normalize().replace(LIGATURE, (ligature) => ligature.normalize("NFKC"));

export const decodeText = (bytes: Uint8Array, encoding?: string | null): string =>
  normalised(chunkDecoder(encoding)(bytes));

/** Refuses what cannot be a text, whatever its format. What would not show becomes spaces, so that no word moves. */
export function checkedText(written: string): string {
  const opening = written.slice(0, 1000);
  if (written.includes("\0") || (opening.match(STRAY_CONTROLS)?.length ?? 0) > Math.max(4, 0.05 * opening.length)) {
    throw new InputError("it holds binary data: save it as text");
  }
  if (/^(?:\{\\rtf|%PDF-)/.test(opening)) throw new InputError("it is RTF or PDF, not text: save it as plain text");
  const text = written.replace(INVISIBLE, (mark) => " ".repeat(mark.length));
  if (!/\S/.test(text)) throw new InputError("it is empty");
  return text;
}

export const textOf = ({ text, content, encoding }: Document): string =>
  checkedText(text ?? decodeText(content ?? new Uint8Array(), encoding)).replace(FULL_WIDTH, (letters) =>
    letters.normalize("NFKC"),
  );
