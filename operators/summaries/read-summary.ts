import { InputError } from "../../schemas/errors.js";
import type { Document } from "../../schemas/records.js";
import { textOf } from "../scripts/text-of.js";
import { blankWikiMarks } from "./wiki-marks.js";

/**
 * The prose of a summary. Markup becomes spaces, so a place in the result is the same place in the document's text.
 * Throws an `InputError` with the cause and the remedy.
 */
export function readSummary(document: Document): string {
  const prose = blankWikiMarks(textOf(document));
  if (!/\p{L}/u.test(prose)) throw new InputError("it holds no words");
  return prose;
}
