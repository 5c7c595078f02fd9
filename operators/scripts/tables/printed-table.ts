import Papa from "papaparse";
import { InputError } from "../../../schemas/errors.js";
import { squeeze } from "../lines.js";
import { type DialogueRow, dialogueTable } from "./dialogue-table.js";
import { inSpokenOrder } from "./row-order.js";
import { hasHeader, readTable } from "./table.js";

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

/** A page or a Word file is one document, so its episodes would run together. */
function requireOneEpisode(rows: readonly DialogueRow[]): void {
  for (const field of ["season", "episode"] as const) {
    const [one, other] = new Set(rows.flatMap((row) => (row.line && row[field]) || []));
    if (other === undefined) continue;
    throw new InputError(`its table holds the ${field}s "${one}" and "${other}": save the table as .xlsx or CSV`);
  }
}

/** A table of a web page or a Word file as lines of a transcript: by its header, or else with the name first. */
export function tableAsLines(written: ReadonlyArray<readonly string[]>): string[] {
  const rows = written.map((cells) => cells.map(squeeze));
  const csv = Papa.unparse(rows, { newline: "\n" });
  if (!hasHeader(csv, dialogueTable)) return rows.map(lineOf);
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
