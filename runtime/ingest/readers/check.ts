import { knownFormat } from "../../../operators/scripts/formats.js";
import { OverLimit } from "../../../operators/scripts/limits.js";
import { readScript } from "../../../operators/scripts/read-script.js";
import type { Passage } from "../../../operators/scripts/script.js";
import { textOf, withPdfAsText } from "../../../operators/scripts/text-of.js";
import { readSummary } from "../../../operators/summaries/read-summary.js";
import { InputError } from "../../../schemas/errors.js";
import type { Document, Kind, Turn } from "../../../schemas/records.js";
import { documentTopics } from "../../../schemas/topics.js";
import { type DocumentItem, type Refusal, refusal } from "../items.js";

const SCRIPT_MARK = /^[ \t]{0,40}(?:INT|EXT)\. |-->|^\s{0,9}<\?xml/m;

const SHORT_PARAGRAPH = 200;

const lengthOf = (passages: ReadonlyArray<{ text: string }>) =>
  passages.reduce((sum, { text }) => sum + text.length, 0);

/** A text with no speakers is a summary, unless it has the marks of a script or the short lines of unlabelled dialogue. */
function isProse(text: string): boolean {
  const lines = text.match(/\S[^\r\n]*/g) ?? [];
  const clipped = lines.filter((line) => line.length < 50).length;
  const labelled = lines.filter((line) => /^\p{Lu}{3}[\p{Lu} ]{0,30}(?::|$)/u.test(line)).length;
  return !SCRIPT_MARK.test(text) && labelled < 20 && (lines.length < 20 || clipped < 0.7 * lines.length);
}

/** Paragraphs that open with "Prologue:" or "London, 1940:" look like speeches, but are long, and no label returns. */
const areSections = (turns: readonly Turn[]) =>
  new Set(turns.map(({ speaker }) => speaker)).size === turns.length &&
  lengthOf(turns) > SHORT_PARAGRAPH * turns.length;

/** Reads the document as the kind that it seems to be. A summary gives no passages. */
async function readAsEither(document: Document): Promise<Passage[] | undefined> {
  const format = knownFormat(document.format);
  const mayBeProse = (format === "text" || format === "markdown") && isProse(textOf(document));
  try {
    const { turns, passages } = await readScript(document);
    const spoken = lengthOf(passages.filter(({ type }) => type === "speech")) / lengthOf(passages);
    const isDialogue = turns.length >= 20 || (turns.length >= 2 && spoken >= 0.25 && !areSections(turns));
    return !mayBeProse || isDialogue ? passages : undefined;
  } catch (error) {
    if (mayBeProse && error instanceof InputError && !(error instanceof OverLimit)) return undefined;
    throw error;
  }
}

function noteOn(document: Document, passages: readonly Passage[]): string | undefined {
  const speeches = passages.filter(({ type }) => type === "speech");
  const share = Math.round((100 * lengthOf(speeches.filter(({ speaker }) => speaker))) / lengthOf(speeches));
  const worthTelling = share < 90 || knownFormat(document.format) === "subtitles";
  return worthTelling ? `${share}% of its speech is attributed to a speaker` : undefined;
}

/** Reads a document as `extract` will, so that its fault is told now. Finds its kind when that is not given. */
export async function checkDocument(
  place: string,
  given: Document,
  { kind, defaultId }: { kind?: Kind; defaultId: boolean },
): Promise<DocumentItem | Refusal> {
  let document = given;
  try {
    document = await withPdfAsText(given);
    if (kind !== "summary") {
      const passages = kind ? (await readScript(document)).passages : await readAsEither(document);
      if (passages)
        return { type: "document", place, kind: "script", document, defaultId, note: noteOn(document, passages) };
    }
    readSummary(document);
    return { type: "document", place, kind: "summary", document, defaultId };
  } catch (error) {
    const likely = kind ?? (/^(?:md|markdown)$/.test(document.format ?? "") ? "summary" : "script");
    return refusal(place, error, {
      kind: likely,
      id: document.id,
      source: document.source,
      defaultId,
      value: documentTopics[likely].codec.encode(document),
    });
  }
}
