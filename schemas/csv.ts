import { stringify } from "csv-stringify/sync";

/**
 * Records as CSV under a header. Nested values become JSON, and text that a spreadsheet would run as a formula gets a
 * leading apostrophe.
 */
export const toCsv = (records: readonly object[], columns?: string[]): string =>
  stringify(records as object[], { header: true, columns, escape_formulas: true, cast: { boolean: String } });
