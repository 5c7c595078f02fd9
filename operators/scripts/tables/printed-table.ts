import Papa from "papaparse";
import { InputError } from "../../../schemas/errors.js";
import { best, tally } from "../../lists.js";
import { openingsIn } from "../columns/speeches.js";
import { linesOf, squeeze } from "../lines.js";
import { type DialogueRow, dialogueTable } from "./dialogue-table.js";
import { type Cells, findColumns, isAside, LONGEST_NAME } from "./find-columns.js";
import { inSpokenOrder } from "./row-order.js";
import { hasHeader, readTable } from "./table.js";

/** A row's number, or its time. */
const COUNTER = /^[\d\s:;.,>–-]+$/;

function speechLine(name: string, words: string): string {
  return name ? `${name.replace(/\s*:$/, "")}: ${words}` : words;
}

function lineOf(cells: Cells): string {
  const [name = "", ...rest] = cells.slice(
    Math.max(
      0,
      cells.findIndex((cell) => !COUNTER.test(cell)),
    ),
  );
  const words = rest.filter(Boolean).join(" ");
  return words && name.length <= LONGEST_NAME ? speechLine(name, words) : `${name} ${words}`.trim();
}

/** A page or a Word file is one document, so its episodes would run together. */
function requireOneEpisode(rows: readonly DialogueRow[]): void {
  for (const field of ["season", "episode"] as const) {
    const [one, other] = new Set(rows.flatMap((row) => (row.line && row[field]) || []));
    if (other === undefined) continue;
    throw new InputError(`its table holds the ${field}s "${one}" and "${other}": save the table as .xlsx or CSV`);
  }
}

const csvOf = (rows: Cells[]) => Papa.unparse(rows, { newline: "\n" });

function linesByHeader(csv: string): string[] {
  const speeches: DialogueRow[] = readTable(csv, dialogueTable);
  requireOneEpisode(speeches);
  let scene: string | undefined;
  return inSpokenOrder(speeches).flatMap((row) => {
    const { speaker = "", line = "" } = row;
    const opensScene = row.scene !== undefined && row.scene !== scene;
    scene = row.scene ?? scene;
    return [...(opensScene ? [`[Scene: ${scene}]`] : []), line ? speechLine(speaker, line) : speaker];
  });
}

/** The speeches in a cell, each as "NAME: speech", though its name may have a line of its own. */
function speechesOf(cell: string): string[] {
  const lines = linesOf(cell).filter(({ text }) => text);
  const openings = lines.length > 1 ? openingsIn(lines) : [];
  const cues = new Set(openings.filter(({ isLabel }) => !isLabel).map(({ row }) => row));
  const texts = lines.map(({ text }, row) => (cues.has(row) ? `${text}:` : text));
  const cuts = [...new Set([0, ...openings.map(({ row }) => row)])];
  return cuts.map((cut, index) => squeeze(texts.slice(cut, cuts[index + 1]).join(" ")));
}

function linesByContents(written: readonly Cells[], rows: Cells[]): string[] {
  // A title or a direction has merged cells, and so fewer.
  const widths = tally(rows.map(({ length }) => length).filter((length) => length > 1));
  const width = best(widths, 1, ([, count]) => count)[0]?.[0];
  const full = rows.filter(({ length }) => length === width);
  const each = (write: (cells: Cells) => string | string[]) =>
    rows.flatMap((cells) => (cells.length === width ? write(cells) : lineOf(cells)));
  const speeches = written.filter(({ length }) => length === width).map((cells) => cells.map(speechesOf));
  const layout = findColumns(speeches.map((cells) => cells.map((cell) => cell.join(" "))));
  switch (layout.type) {
    case "dialogue": {
      const { speaker, line, isHeaded } = layout;
      const header = full[0]!.with(speaker, "speaker").with(line, "line");
      if (isHeaded) return linesByHeader(csvOf(rows.map((cells) => (cells === full[0] ? header : cells))));
      return each((cells) => lineOf([cells[speaker]!, ...cells.with(line, "").filter(isAside), cells[line]!]));
    }
    case "labelled": {
      const spoken = new Map(full.map((cells, row) => [cells, speeches[row]![layout.line]!]));
      return each((cells) => {
        const directions = cells.with(layout.line, "").filter((cell) => cell && !COUNTER.test(cell));
        return [...directions.map((cell) => (isAside(cell) ? cell : `(${cell})`)), ...spoken.get(cells)!];
      });
    }
    case "cast":
      return each((cells) => cells.filter(Boolean).join(", "));
    default:
      return rows.map(lineOf);
  }
}

/** A table of a web page or a Word file as lines of a transcript. */
export function tableAsLines(written: readonly Cells[]): string[] {
  const rows = written.map((cells) => cells.map(squeeze));
  const csv = csvOf(rows);
  return hasHeader(csv, dialogueTable) ? linesByHeader(csv) : linesByContents(written, rows);
}
