import { OverLimit, readerLimits } from "../../../operators/scripts/limits.js";
import type { Budget, Conversions } from "./protocol.js";

const MIB = 1 << 20;
const LEAST_BYTES = 256 * MIB;
/** XML that is smaller than this may have been packed at any ratio. */
const SMALL_XML_BYTES = 2 * MIB;

/**
 * The memory that a library takes for each byte of a PDF, or of an office file's XML, and the most of those bytes. A
 * feature film is 4 MiB of Word's XML, and 100,000 rows are 40 MiB of Excel's.
 */
const FORMATS = {
  pdf: { growth: 4, mostBytes: readerLimits.fileBytes },
  docx: { growth: 70, mostBytes: 16 * MIB },
  xlsx: { growth: 10, mostBytes: 192 * MIB },
};

/** By the archive's own directory, with nothing unpacked. One that understates its size gets a smaller budget. */
async function xmlBytesIn(archive: Uint8Array): Promise<number> {
  const { unzipSync } = await import("fflate");
  let bytes = 0;
  function count({ name, originalSize }: { name: string; originalSize: number }): false {
    if (name.endsWith(".xml")) bytes += originalSize;
    return false;
  }
  try {
    unzipSync(archive, { filter: count });
  } catch {
    // The format's own library tells what is wrong with it.
  }
  return bytes;
}

/** What unpacking a file may take. Throws an `InputError` if it says that it holds too much. */
export async function budgetFor(format: keyof Conversions, file: Uint8Array): Promise<Budget> {
  const { growth, mostBytes } = FORMATS[format];
  const bytes = format === "pdf" ? file.length : await xmlBytesIn(file);
  const remedy = "split it, or save it as text";
  if (bytes > mostBytes) throw new OverLimit("its unpacked text", mostBytes / MIB, "MiB", remedy);
  if (bytes > Math.max(SMALL_XML_BYTES, readerLimits.inflation * file.length)) {
    throw new OverLimit("its unpacked text", readerLimits.inflation, "times its size", remedy);
  }
  return { bytes: LEAST_BYTES + growth * bytes, seconds: Math.min(120, 20 + (20 * file.length) / MIB) };
}
