import { knownFormat } from "../../../operators/scripts/formats.js";
import { OverLimit } from "../../../operators/scripts/limits.js";
import { readScript } from "../../../operators/scripts/read-script.js";
import type { Passage } from "../../../operators/scripts/script.js";
import { textOf } from "../../../operators/scripts/text-of.js";
import { InputError } from "../../../schemas/errors.js";
import type { Document, Turn } from "../../../schemas/records.js";

const SCRIPT_MARK = /^[ \t]{0,40}(?:INT|EXT)\. |-->\s*\d|^\s{0,9}<\?xml|^Dialogue: ?(?:Marked=)?\d+,\d/m;
const SHORT_PARAGRAPH = 200;
const OPENING = 20_000;
/** A quotation inside a sentence, or before the words that say whose it is. */
const QUOTATION = /(?<=\p{Ll}[,:]? )["“'‘][^"“”\n]{1,500}["”'’](?!\p{L})|["“][^"“”\n]{1,500}["”](?= \p{L})/gu;
const FIRST_PERSON = /\b(?:I|[Mm][ey]|[Ww]e)\b(?![.-]\w)/g;
const SECOND_PERSON = /\b[Yy]our?\b/g;

export const lengthOf = (passages: ReadonlyArray<{ text: string }>): number =>
  passages.reduce((sum, { text }) => sum + text.length, 0);

/** People who talk say "I" and "you" about once in twelve words, and a summary hardly ever does outside quotations. */
function soundsLikeTalk(text: string): boolean {
  if (text.search(SECOND_PERSON) < 0) return false;
  const unquoted = text.slice(0, OPENING).replace(QUOTATION, "");
  const [first, second, words] = [FIRST_PERSON, SECOND_PERSON, /\p{L}+/gu].map(
    (each) => unquoted.match(each)?.length ?? 0,
  );
  return first! + second! >= Math.max(4, 0.05 * words!) && second! >= 0.01 * words!;
}

/** A text with no speakers is a summary, unless it has the marks of a script or the lines or the words of dialogue. */
function isProse(text: string): boolean {
  const lines = text.match(/\S[^\r\n]*/g) ?? [];
  const clipped = lines.filter((line) => line.length < 50).length;
  const labelled = lines.filter((line) => /^\p{Lu}{3}[\p{Lu} ]{0,30}(?::|$)/u.test(line)).length;
  if (SCRIPT_MARK.test(text) || labelled >= 20 || soundsLikeTalk(text)) return false;
  return lines.length < 20 || clipped < 0.7 * lines.length;
}

/** Paragraphs that open with "Prologue:" or "London, 1940:" look like speeches, but are long, and no label returns. */
const areSections = (turns: readonly Turn[]) =>
  new Set(turns.map(({ speaker }) => speaker)).size === turns.length &&
  lengthOf(turns) > SHORT_PARAGRAPH * turns.length;

/** Reads the document as the kind that it seems to be. A summary gives no passages. */
export async function readAsEither(document: Document): Promise<Passage[] | undefined> {
  const format = knownFormat(document.format);
  const mayBeProse = (format === "text" || format === "markdown") && isProse(textOf(document));
  let script;
  try {
    script = await readScript(document);
  } catch (error) {
    if (mayBeProse && error instanceof InputError && !(error instanceof OverLimit)) return undefined;
    throw error;
  }
  const { turns, passages } = script;
  const spoken = lengthOf(passages.filter(({ type }) => type === "speech")) / lengthOf(passages);
  const isDialogue = turns.length >= 20 || (turns.length >= 2 && spoken >= 0.25 && !areSections(turns));
  return !mayBeProse || isDialogue ? passages : undefined;
}
