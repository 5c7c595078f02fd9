import { InputError } from "../../schemas/errors.js";
import type { Document } from "../../schemas/records.js";
import { knownFormat } from "../scripts/formats.js";
import { headerField } from "../scripts/header.js";
import { textOf } from "../scripts/text-of.js";
import { blankMarkdown } from "./markdown.js";
import { blankAllButPlot } from "./sections.js";
import { blankWikiMarks } from "./wiki-marks.js";

const LONGEST_FIELD = 200;

/** Blanks the fields, such as "Title: …", that stand above the prose. */
function blankHeader(text: string): string {
  let end = 0;
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    const [name] = headerField(line) ?? [];
    if (name === undefined) break;
    const opensProse = /^(?:summary|synopsis|plot|story)$/.test(name) || line.length > LONGEST_FIELD;
    end = index + (opensProse ? line.search(/[:|]/) + 1 : line.length);
    if (opensProse) break;
  }
  return " ".repeat(end) + text.slice(end);
}

/**
 * The prose of a summary. Markup becomes spaces, so a place in the result is the same place in the document's text.
 * Throws an `InputError` with the cause and the remedy.
 */
export function readSummary(document: Document): string {
  const format = knownFormat(document.format);
  if (format !== "text" && format !== "markdown") {
    throw new InputError(
      `a summary must be text or Markdown, not ${document.format}: convert it, or give --kind script`,
    );
  }
  const text = textOf(document);
  const prose = blankAllButPlot(text, blankHeader(blankWikiMarks(format === "markdown" ? blankMarkdown(text) : text)));
  if (!/\p{L}/u.test(prose)) throw new InputError("it holds no words");
  return prose;
}
