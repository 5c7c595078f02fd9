import { withSquareBrackets } from "./brackets/asides.js";
import { withoutEntities } from "./entities.js";
import { endsSentence, type Line, linesOf } from "./lines.js";

const TAG = /<a\b[^<>]{0,300}>[\d:.]{1,12}<\/a>|<\/?[A-Za-z][^<>]{0,300}>/g;
const WIKI_MARK = /^:{1,3}(?=\s?''')|'{3}|\[\[(?:[^[\]|]{1,200}\|)?(?=[^[\]]{1,200}\]\])|\]\]/g;
const WIKI_ITALICS = /''([^']{1,2000})''/g;
const GUTENBERG_MARK = /^\*{3} ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG/;

export const withoutHtml = (text: string): string =>
  withoutEntities(
    text.includes("<") ? withSquareBrackets(text).replace(TAG, (tag) => (/^<br/i.test(tag) ? " " : "")) : text,
  );

/** Marks take no room on the page, so the line keeps the indent that a browser would show. */
function withoutMarkup(line: Line, isWikitext: boolean): Line {
  let shown = withoutHtml(line.text);
  if (isWikitext) shown = shown.replace(WIKI_MARK, "").replace(WIKI_ITALICS, "$1");
  if (shown === line.text) return line;
  const margin = linesOf(shown)[0]?.indent ?? 0;
  return { text: shown.trim(), start: line.start, indent: line.indent + margin };
}

/** Copying can put an empty line under every line. It shows where sentences run on across those. */
function singleSpaced(lines: Line[]): Line[] {
  const filled = lines.filter(({ text }) => text).length;
  const adjoining = lines.filter(({ text }, index) => text && lines[index + 1]?.text).length;
  if (adjoining > 0.02 * filled) return lines;
  const runOn = lines.filter(
    ({ text }, index) => text && !endsSentence(text) && /^\p{Ll}[^:]*$/u.test(lines[index + 2]?.text ?? ""),
  );
  if (runOn.length < 0.05 * filled) return lines;
  let empties = 0;
  return lines.filter(({ text }) => (empties = text ? 0 : empties + 1) % 2 === 0);
}

/** The lines of a text that may have come from a web page, a wiki or Project Gutenberg, without what those add. */
export function plainLinesOf(text: string): Line[] {
  const lines = linesOf(text.replaceAll("\u00a0", " "));
  const markAt = (side: string) => lines.findIndex((line) => GUTENBERG_MARK.exec(line.text)?.[1] === side);
  const end = markAt("END");
  const isWikitext = text.includes("'''");
  const body = lines.slice(markAt("START") + 1, end < 0 ? undefined : end);
  return singleSpaced(body.map((line) => withoutMarkup(line, isWikitext)));
}
