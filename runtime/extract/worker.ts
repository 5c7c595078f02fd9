import { extractDocument } from "../../operators/extract-document.js";
import type { Job, Outcome } from "../../operators/extract.js";
import { decodeDocument, revisionOf } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import type { Document, Extraction, Kind } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { loadParser } from "../parser-weights.js";
import { asText } from "./conversion/as-text.js";

const parser = loadParser();

/** The revision is the stored document's, and a converted text has no places that a reader could look up. */
async function extractionOf(document: Document, kind: Kind): Promise<Extraction> {
  const converted = await asText(document);
  const extraction = await extractDocument(converted, kind, parser);
  if (converted === document) return extraction;
  return { ...extraction, revision: revisionOf(document), sentenceStarts: extraction.sentenceStarts.map(() => -1) };
}

async function outcomeOf({ kind, id, bytes }: Job): Promise<Outcome> {
  try {
    const document = decodeDocument(bytes);
    if (document.id !== id) return { cause: `its id is "${document.id}", and the record's key must be the same` };
    return { extraction: topics.extractions.codec.encode(await extractionOf(document, kind)) };
  } catch (error) {
    if (error instanceof InputError) return { cause: error.message };
    throw error;
  }
}

export default async function extract(jobs: Job[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const job of jobs) outcomes.push(await outcomeOf(job));
  return outcomes;
}
