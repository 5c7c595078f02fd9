import { InputError } from "../../schemas/errors.js";
import type { Document } from "../../schemas/records.js";
import { knownFormat } from "../scripts/formats.js";
import { textOf } from "../scripts/text-of.js";
import { blankMarkdown } from "./markdown.js";
import { blankWikiMarks } from "./wiki-marks.js";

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
  const prose = blankWikiMarks(format === "markdown" ? blankMarkdown(text) : text);
  if (!/\p{L}/u.test(prose)) throw new InputError("it holds no words");
  return prose;
}
