import { isHeading } from "../headings.js";
import type { Line } from "../lines.js";

const FURNITURE = [
  /^(?:p(?:age|g)?\.? ?)?[([-]? ?\d{1,3}[A-Z]{0,2} ?[.)\]-]?\.?$/i,
  /^(?:[A-Z]?\d[\w.]{0,5}\s+)?\(?\s?(?:CONTINUED|CONT['’]?D|MORE|OMIT(?:TED)?)\s?\)?[:.]?(?:\s+\(\d+\))?(?:\s+[A-Z]?\d[\w.]{0,5}){0,2}$/,
  /^\((?:more|continued)\)$/i,
  /\b(?:rev(?:\.|ised|isions?)|draft|script)\b.{0,60}\d[/.-]\d{1,2}[/.-]\d/i,
  /\S\s{6}(?:p\. ?)?\d{1,3}[A-Z]?\.$/,
];
const REVISION_MARK = /(?:^|\s)\*{1,3}$/;
const NUMBER_IN_BOTH_MARGINS = /^([A-Z]{0,2}\d[\w.]{0,5})\s.*\s\1$/;
const FEWEST_RUNNING_HEADS = 5;

/** The lines that differ only in their numbers, many times over: a title and a page number, say. */
function runningHeads(lines: readonly Line[]): Set<string> {
  const variants = new Map<string, Set<string>>();
  for (const { text } of lines) {
    if (text.length < 16 || !/\d\.?$/.test(text.slice(-2)) || isHeading(text)) continue;
    const pattern = text.replace(/[\d\s]+/g, " ");
    variants.set(pattern, (variants.get(pattern) ?? new Set<string>()).add(text));
  }
  return new Set([...variants.values()].flatMap((texts) => (texts.size < FEWEST_RUNNING_HEADS ? [] : [...texts])));
}

/** Empties the lines that the printed page added (numbers, running heads, CONTINUED) and drops revision marks. */
export function withoutFurniture(lines: readonly Line[]): Line[] {
  const heads = runningHeads(lines);
  return lines.map((line, index) => {
    if (!line.text) return line;
    const text = line.text.endsWith("*") ? line.text.replace(REVISION_MARK, "").trimEnd() : line.text;
    const underCue = /^\d+[.]?$/.test(text) && (lines[index - 1]?.indent ?? 0) > line.indent && lines[index - 1]!.text;
    const isFurniture = !underCue && !isHeading(text) && (heads.has(line.text) || FURNITURE.some((f) => f.test(text)));
    return text === line.text && !isFurniture ? line : { ...line, text: isFurniture ? "" : text };
  });
}

export const opensScene = (text: string): boolean =>
  isHeading(text) || (text.length < 200 && NUMBER_IN_BOTH_MARGINS.test(text) && !/\p{Ll}/u.test(text));

/** The text of wrapped lines, with words that were hyphenated at the margin made whole. */
export const joined = (lines: readonly Line[]): string =>
  lines
    .map(({ text }) => text)
    .join("\n")
    .replace(/(?<=\p{Ll}{2})-\n(?=\p{Ll})/gu, "");
