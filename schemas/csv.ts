import Papa from "papaparse";

// The library's own pattern misses a formula that has a line break in it.
const FORMULA = /^[=+\-@\t\r]/;

/** They would steer the terminal that shows the file. */
const CONTROLS = /[^\P{Cc}\t\n\r]/gu;

function cell(value: unknown): unknown {
  const text = typeof value === "object" && value !== null ? JSON.stringify(value) : value;
  return typeof text === "string" ? text.replace(CONTROLS, "\uFFFD") : text;
}

/** Rows of CSV. Nested values become JSON, and text that a spreadsheet would run gets a leading apostrophe. */
export const csvRows = (rows: readonly (readonly unknown[])[]): string =>
  rows.map((row) => `${Papa.unparse([row.map(cell)], { escapeFormulae: FORMULA })}\r\n`).join("");
