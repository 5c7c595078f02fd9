import type { Line } from "../lines.js";
import { cueName } from "../screenplay/cues.js";

const TWO_CUES = /^(\S{1,40}(?: \S{1,40}){0,6}) {5,80}(\S{1,40}(?: \S{1,40}){0,6})$/;
const BLANK: Line = { text: "", start: -1, indent: 0 };

/** How far to the left of its cue a column's speech may begin. */
const OVERHANG = 14;

/** The left column, then the right one, moved under it. A line is cut at its last gap before the right cue. */
function inOneColumn(block: readonly Line[], rightCue: number): Line[] {
  const leftCue = block[0]!.indent;
  const border = Math.max(rightCue - OVERHANG, (leftCue + rightCue) / 2);
  const left: Line[] = [];
  const right: Line[] = [];
  for (const { text, start, indent } of block) {
    const cuts = [...text.matchAll(/^|\s{2,}/g)].map((gap) => gap.index + gap[0].length);
    const cut = cuts.find((place) => indent + place >= border) ?? text.length;
    if (cut > 0) left.push({ text: text.slice(0, cut).trimEnd(), start, indent });
    if (cut < text.length) right.push({ text: text.slice(cut), start: start + cut, indent: indent + cut });
  }
  const set = (column: Line[]) =>
    column.map((line, row) => ({ ...line, indent: leftCue + (row === 0 ? OVERHANG : 0) }));
  return [...set(left), BLANK, ...set(right)];
}

/** Parts the two columns of dual dialogue, so that one speech follows the other. */
export function withoutDualDialogue(lines: readonly Line[]): Line[] {
  const result: Line[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const [, left = "", right = ""] = (line.text.includes("     ") && TWO_CUES.exec(line.text)) || [];
    if (!cueName(left)?.upper || !cueName(right)?.upper || !lines[index + 1]?.text) {
      result.push(line);
      continue;
    }
    const first = index;
    while (lines[index + 1]?.text) index++;
    const rightCue = line.indent + line.text.length - right.length;
    for (const each of inOneColumn(lines.slice(first, index + 1), rightCue)) result.push(each);
  }
  return result;
}
