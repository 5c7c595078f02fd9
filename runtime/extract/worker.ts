import { extractDocument } from "../../operators/extract-document.js";
import type { Job, Outcome } from "../../operators/extract.js";
import { decodeDocument } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import { topics } from "../../schemas/topics.js";
import { loadParser } from "../parser-weights.js";

const parser = loadParser();

async function outcomeOf({ kind, id, bytes }: Job): Promise<Outcome> {
  try {
    const document = decodeDocument(bytes);
    if (document.id !== id) return { cause: `its id is "${document.id}", and the record's key must be the same` };
    return { extraction: topics.extractions.codec.encode(await extractDocument(document, kind, parser)) };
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
