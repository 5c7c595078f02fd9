import { checkLineLength, OverLimit, readerLimits } from "./limits.js";

export interface Line {
  /** Without the space around it. */
  text: string;
  /** Where that text begins in the document. */
  start: number;
  indent: number;
}

const TAB_WIDTH = 8;

function widthOf(margin: string): number {
  if (!margin.includes("\t")) return margin.length;
  let width = 0;
  for (const space of margin) width += space === "\t" ? TAB_WIDTH - (width % TAB_WIDTH) : 1;
  return width;
}

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  const lineEnds = /\r{0,2}\n|[\r\f\v\u0085\u2028\u2029]|$/g;
  for (let start = 0; start < text.length; start = lineEnds.lastIndex) {
    const raw = text.slice(start, lineEnds.exec(text)!.index);
    checkLineLength(raw, "line", lines.length + 1);
    if (lines.length === readerLimits.lines) throw new OverLimit("it", lines.length, "lines", "split it into episodes");
    const margin = raw.length - raw.trimStart().length;
    lines.push({ text: raw.trim(), start: start + margin, indent: widthOf(raw.slice(0, margin)) });
  }
  return lines;
}

export const isUpperCase = (text: string): boolean => /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);

export const endsSentence = (text: string): boolean => /[.!?…。！？]["'”’)\]]{0,3}$|[)\]]$/.test(text.slice(-4));

export const squeeze = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim();

/** NaN when there are no values. */
export const quantile = (values: readonly number[], share: number): number =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))] ?? NaN;
