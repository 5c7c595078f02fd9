import { concatMap, map, type OperatorFunction } from "rxjs";
import { documentKey } from "../schemas/keys.js";
import type { Kind } from "../schemas/records.js";
import { type Message, topics } from "../schemas/topics.js";
import type { Batch } from "./stream/batch.js";

/** Above this, a dead letter only points to its record. */
const LARGEST_KEPT_ORIGINAL = 512 << 10;
const LONGEST_CAUSE = 2000;

/** A record of an input topic, which anyone may have written. */
export interface Submission extends Message {
  partition: number;
  offset: number;
  fault?: string;
}

export interface Job {
  kind: Kind;
  id: string;
  /** A document as Avro or JSON. */
  bytes: Uint8Array;
}

/** An encoded extraction, or the reason why there is none. */
export type Outcome = { extraction: Uint8Array } | { cause: string };

export interface Extractor {
  /** One outcome for each job, in order. Rejects only when no document at all could be extracted. */
  extract(jobs: readonly Job[]): Promise<Outcome[]>;
}

/** Why a message is too large for the log, if it is. */
export type SizeRefusal = (message: Message) => string | undefined;

const kindOf = ({ topic }: Submission): Kind => (topic === "scripts" ? "script" : "summary");

/** The key of its extraction and of its dead letter. */
export const keyOfSubmission = (submission: Submission): string =>
  documentKey({ kind: kindOf(submission), document: submission.key ?? "" });

function deadLetter(submission: Submission, cause: string, sizeRefusal: SizeRefusal): Message {
  const { key, value, topic, partition, offset } = submission;
  const letterWith = (original: Buffer | null) =>
    topics.deadLetters.message({
      document: key ?? `${topic}:${partition}@${offset}`,
      kind: kindOf(submission),
      cause: cause.slice(0, LONGEST_CAUSE),
      topic,
      partition,
      offset,
      original,
    });
  const whole = value && value.length <= LARGEST_KEPT_ORIGINAL && letterWith(Buffer.from(value));
  return whole && !sizeRefusal(whole) ? whole : letterWith(null);
}

function messagesFor(submission: Submission, outcome: Outcome | undefined, sizeRefusal: SizeRefusal): Message[] {
  const refuse = (cause: string) => [deadLetter(submission, cause, sizeRefusal)];
  if (submission.fault) return refuse(submission.fault);
  if (submission.key === null) return refuse("the record has no key. Set it to the document's id.");
  // The last good revision stays standing beside a dead letter.
  if (outcome && "cause" in outcome) return refuse(outcome.cause);
  const key = keyOfSubmission(submission);
  const value = outcome?.extraction ?? null;
  const extraction: Message = { topic: "extractions", key, value, timestamp: submission.timestamp };
  const tooLarge = sizeRefusal(extraction);
  if (tooLarge) return refuse(`its extraction cannot be stored: ${tooLarge}`);
  return [extraction, topics.deadLetters.tombstone(key)];
}

export async function extractBatch(
  { items, progress }: Batch<Submission>,
  extractor: Extractor,
  sizeRefusal: SizeRefusal,
): Promise<Batch<Message>> {
  const documents = items.filter(({ key, value, fault }) => key !== null && value !== null && !fault);
  const outcomes = await extractor.extract(
    documents.map((each) => ({ kind: kindOf(each), id: each.key!, bytes: each.value! })),
  );
  const outcomeOf = new Map(documents.map((document, i) => [document, outcomes[i]]));
  return {
    items: items.flatMap((submission) => messagesFor(submission, outcomeOf.get(submission), sizeRefusal)),
    progress,
  };
}

/**
 * Turns documents into extractions or dead letters, and removals into tombstones. A batch is started as it arrives
 * and emitted in input order, so the source must bound how many are in flight.
 */
export function extractDocuments(
  extractor: Extractor,
  sizeRefusal: SizeRefusal = () => undefined,
): OperatorFunction<Batch<Submission>, Batch<Message>> {
  return (batches) =>
    batches.pipe(
      map((batch) => {
        const started = extractBatch(batch, extractor, sizeRefusal);
        // Its failure is reported when its turn comes, and must not count as unhandled until then.
        started.catch(() => {});
        return started;
      }),
      concatMap((started) => started),
    );
}
