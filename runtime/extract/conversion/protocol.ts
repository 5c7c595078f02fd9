import type { Sheet } from "../../../operators/scripts/office/excel.js";

/** What each compressed format is turned into. */
export interface Conversions {
  pdf: string;
  docx: string;
  xlsx: Sheet[];
}

/** The resident memory and the CPU time that one file may take. */
export interface Budget {
  bytes: number;
  seconds: number;
}

export interface ConversionRequest {
  format: keyof Conversions;
  bytes: Uint8Array;
  budget: Budget;
}

/** A `cause` is a fault of the file, and an `error` one of ours. */
export type ConversionReply = { residentBytes: number } & (
  { result: unknown } | { cause: string } | { error: unknown }
);
