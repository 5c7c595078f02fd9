import { finishAll, readUnparsed, type Unparsed } from "../../operators/extract-document.js";
import type { Job, Outcome } from "../../operators/extract.js";
import { decodeDocument, revisionOf } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import type { Document, Extraction } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { loadParser } from "../parser-weights.js";
import { asText } from "./conversion/as-text.js";

type Encoder = (extraction: Extraction) => Uint8Array;

const parser = loadParser();

/** The revision is the stored document's, and a converted text has no places that a reader could look up. */
const ofConverted = (extraction: Extraction, stored: Document): Extraction => ({
  ...extraction,
  revision: revisionOf(stored),
  sentenceStarts: extraction.sentenceStarts.map(() => -1),
});

const refused = (cause: string): Unparsed<Outcome> => ({ texts: [], finish: () => ({ cause }) });

async function readJob({ kind, id, bytes }: Job, encode: Encoder): Promise<Unparsed<Outcome>> {
  try {
    const stored = decodeDocument(bytes);
    if (stored.id !== id) return refused(`its id is "${stored.id}", and the record's key must be the same`);
    const document = await asText(stored);
    const { texts, finish } = await readUnparsed(document, kind);
    const asStored = (extraction: Extraction) => (document === stored ? extraction : ofConverted(extraction, stored));
    return { texts, finish: (parsed) => ({ extraction: encode(asStored(finish(parsed))) }) };
  } catch (error) {
    if (error instanceof InputError) return refused(error.message);
    throw error;
  }
}

async function extract(jobs: Job[], encode: Encoder): Promise<Outcome[]> {
  const documents: Array<Unparsed<Outcome>> = [];
  for (const job of jobs) documents.push(await readJob(job, encode));
  return finishAll(documents, parser);
}

export default (jobs: Job[]): Promise<Outcome[]> => extract(jobs, topics.extractions.codec.encode);

export const extractAsJsonLines = (jobs: Job[]): Promise<Outcome[]> =>
  extract(jobs, (extraction) => new TextEncoder().encode(`${JSON.stringify(extraction)}\n`));
