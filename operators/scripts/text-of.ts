import { InputError } from "../../schemas/errors.js";
import type { Document } from "../../schemas/records.js";

const BINARY_REMEDY = "if it is UTF-16 text, give --encoding utf-16le, and otherwise save it as text";

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`"${encoding}" is not a known encoding: try utf-8, utf-16le or windows-1252`);
  }
}

export function decodeText(bytes: Uint8Array, encoding?: string | null): string {
  const decoder = decoderFor(encoding ?? "utf-8");
  try {
    return decoder.decode(bytes);
  } catch {
    throw new InputError(
      `its bytes are not valid ${decoder.encoding.toUpperCase()}: if it is text, name its encoding with --encoding (such as windows-1252 or utf-16le) or save it as UTF-8`,
    );
  }
}

/** Refuses what cannot be a text, whatever its format. */
export function checkedText(text: string): string {
  if (text.includes("\0")) throw new InputError(`it holds binary data: ${BINARY_REMEDY}`);
  if (!/\S/.test(text)) throw new InputError("it is empty");
  return text;
}

export const textOf = ({ text, content, encoding }: Document): string =>
  checkedText(text ?? decodeText(content ?? new Uint8Array(), encoding));
