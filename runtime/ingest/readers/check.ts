import { readScript } from "../../../operators/scripts/read-script.js";
import type { Passage } from "../../../operators/scripts/script.js";
import { readSummary } from "../../../operators/summaries/read-summary.js";
import { isEnglish, NOT_ENGLISH } from "../../../operators/tuples/english.js";
import type { Document, Kind } from "../../../schemas/records.js";
import { documentTopics } from "../../../schemas/topics.js";
import { asText } from "../../extract/conversion/as-text.js";
import { type DocumentItem, type Refusal, refusal } from "../items.js";
import { lengthOf, readAsEither } from "./kind.js";

/** What is known of a document apart from its record. */
interface Known {
  kind?: Kind;
  defaultId: boolean;
}

function noteOn(document: Document, passages: readonly Passage[]): string | undefined {
  if (!isEnglish(passages.map(({ text }) => text).join("\n"))) return `it will be a dead letter: ${NOT_ENGLISH}`;
  const speeches = passages.filter(({ type }) => type === "speech");
  const share = Math.round((100 * lengthOf(speeches.filter(({ speaker }) => speaker))) / lengthOf(speeches));
  const worthTelling = share < 90 || /^(?:srt|vtt|webvtt|subtitles|ass|ssa|ttml|dfxp)$/i.test(document.format ?? "");
  return worthTelling ? `${share}% of its speech is attributed to a speaker` : undefined;
}

/** The refusal of a document that has an identity, which goes into the log as it is. */
export function unreadableDocument(place: string, error: unknown, document: Document, known: Known): Refusal {
  const { id, source, format } = document;
  const kind = known.kind ?? (/^(?:md|markdown)$/.test(format ?? "") ? "summary" : "script");
  const value = documentTopics[kind].codec.encode(document);
  return refusal(place, error, { kind, id, source, defaultId: known.defaultId, value });
}

/** Reads a document as `extract` will, so that its fault is told now. Finds its kind when that is not given. */
export async function checkDocument(
  place: string,
  given: Document,
  { kind, defaultId }: Known,
): Promise<DocumentItem | Refusal> {
  let document = given;
  try {
    document = await asText(given);
    if (kind !== "summary") {
      const passages = kind ? (await readScript(document)).passages : await readAsEither(document);
      if (passages)
        return { type: "document", place, kind: "script", document, defaultId, note: noteOn(document, passages) };
    }
    readSummary(document);
    return { type: "document", place, kind: "summary", document, defaultId };
  } catch (error) {
    return unreadableDocument(place, error, document, { kind, defaultId });
  }
}
