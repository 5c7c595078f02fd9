import Papa from "papaparse";
import { squeeze } from "../lines.js";
import { dialogueTable } from "./dialogue-table.js";
import { type Row, hasHeader, readTable } from "./table.js";

const LONGEST_NAME = 60;
/** A row's number, or its time. */
const COUNTER = /^[\d\s:;.,>–-]+$/;

function speechLine(name: string, words: string): string {
  return name ? `${name.replace(/\s*:$/, "")}: ${words}` : words;
}

function lineOf(cells: readonly string[]): string {
  const [name = "", ...rest] = cells.slice(
    Math.max(
      0,
      cells.findIndex((cell) => !COUNTER.test(cell)),
    ),
  );
  const words = rest.filter(Boolean).join(" ");
  return words && name.length <= LONGEST_NAME ? speechLine(name, words) : `${name} ${words}`.trim();
}

/** A table of a web page or a Word file as lines of a transcript: by its header, or else with the name first. */
export function tableAsLines(written: ReadonlyArray<readonly string[]>): string[] {
  const rows = written.map((cells) => cells.map(squeeze));
  const csv = Papa.unparse(rows, { newline: "\n" });
  if (!hasHeader(csv, dialogueTable)) return rows.map(lineOf);
  const speeches: Array<Row<"speaker" | "line">> = readTable(csv, dialogueTable);
  return speeches.map(({ speaker = "", line = "" }) => (line ? speechLine(speaker, line) : speaker));
}
