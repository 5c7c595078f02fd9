import { createRequire } from "node:module";
import type markdownIt from "markdown-it";
import { InputError } from "../../schemas/errors.js";
import { OverLimit, readerLimits } from "../scripts/limits.js";

const FRONT_MATTER = /^---\r?\n[^]{0,5000}?\n---(?=\r?\n|$)/;
const WORD_OR_MARK = /[\p{L}\p{N}]+|\S/gu;

let parser: ReturnType<typeof markdownIt> | undefined;

/** Loaded on first use, since most archives hold no Markdown. Entities stay as written, so that they can be found. */
const markdown = () =>
  (parser ??= (createRequire(import.meta.url)("markdown-it") as typeof markdownIt)({
    html: true,
    // A level of a list takes two of the parser's, and it silently drops what lies deeper.
    maxNesting: 2 * readerLimits.nesting,
  } as object).disable("entity"));

const blank = (text: string) => text.replace(/[^\n]/g, " ");

/** The source of a paragraph with only these words left in it. */
function withOnly(words: readonly string[], source: string): string {
  let kept = "";
  for (const word of words) {
    const place = source.indexOf(word, kept.length);
    // The parser rewrites a few things, such as the address in an autolink.
    if (place < 0) return source;
    kept += blank(source.slice(kept.length, place)) + word;
  }
  return kept + blank(source.slice(kept.length));
}

/** Blanks all but the words of paragraphs, in lists and quotations too, which keep their places. */
export function blankMarkdown(written: string): string {
  if (written.length > readerLimits.markdownLength) {
    throw new OverLimit("its Markdown", readerLimits.markdownLength, "characters", "split it, or save it as text");
  }
  const text = written.replace(FRONT_MATTER, blank);
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const prose = lines.map(blank);
  const tokens = markdown().parse(text, {});
  for (const [index, { type, map, level }] of tokens.entries()) {
    if (level > readerLimits.nesting)
      throw new InputError(`it is nested past the limit of ${readerLimits.nesting} levels`);
    if (type !== "paragraph_open" || !map) continue;
    const shown = tokens[index + 1]!.children!.filter((child) => child.type === "text" || child.type === "code_inline");
    const words = shown.flatMap(({ content }) => content.match(WORD_OR_MARK) ?? []);
    prose.fill("", ...map)[map[0]] = withOnly(words, lines.slice(...map).join(""));
  }
  return prose.join("");
}
