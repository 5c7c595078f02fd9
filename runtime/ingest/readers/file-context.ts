import type { SourceFile } from "../files.js";
import type { Metadata } from "../metadata/metadata.js";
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
