import { concatMap, map, type OperatorFunction } from "rxjs";
import { documentKey } from "../schemas/keys.js";
import type { Kind } from "../schemas/records.js";
import { type Message, topics } from "../schemas/topics.js";
import type { Batch } from "./stream/batch.js";

/** A dead letter must itself fit in a Kafka record. */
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

const kindOf = ({ topic }: Submission): Kind => (topic === "scripts" ? "script" : "summary");

function deadLetter(submission: Submission, cause: string): Message {
  const { key, value, topic, partition, offset } = submission;
  return topics.deadLetters.message({
    document: key ?? `${topic}:${partition}@${offset}`,
    kind: kindOf(submission),
    cause: cause.slice(0, LONGEST_CAUSE),
    topic,
    partition,
    offset,
    original: value && value.length <= LARGEST_KEPT_ORIGINAL ? Buffer.from(value) : null,
  });
}

function messagesFor(submission: Submission, outcome: Outcome | undefined, maxMessageBytes: number): Message[] {
  if (submission.fault) return [deadLetter(submission, submission.fault)];
  if (submission.key === null) return [deadLetter(submission, "the record has no key. Set it to the document's id.")];
  // The last good revision stays standing beside a dead letter.
  if (outcome && "cause" in outcome) return [deadLetter(submission, outcome.cause)];
  const key = documentKey({ kind: kindOf(submission), document: submission.key });
  const bytes = Buffer.byteLength(key) + (outcome?.extraction.length ?? 0);
  if (bytes > maxMessageBytes) {
    return [
      deadLetter(submission, `its extraction is ${bytes} bytes, over the log's limit of ${maxMessageBytes}. Split it.`),
    ];
  }
  return [
    { topic: "extractions", key, value: outcome?.extraction ?? null, timestamp: submission.timestamp },
    topics.deadLetters.tombstone(key),
  ];
}

async function extractBatch(
  { items, progress }: Batch<Submission>,
  extractor: Extractor,
  maxMessageBytes: number,
): Promise<Batch<Message>> {
  const documents = items.filter(({ key, value, fault }) => key !== null && value !== null && !fault);
  const outcomes = await extractor.extract(
    documents.map((each) => ({ kind: kindOf(each), id: each.key!, bytes: each.value! })),
  );
  const outcomeOf = new Map(documents.map((document, i) => [document, outcomes[i]]));
  return {
    items: items.flatMap((submission) => messagesFor(submission, outcomeOf.get(submission), maxMessageBytes)),
    progress,
  };
}

/**
 * Turns documents into extractions or dead letters, and removals into tombstones. A batch is started as it arrives
 * and emitted in input order, so the source must bound how many are in flight.
 */
export function extractDocuments(
  extractor: Extractor,
  maxMessageBytes = Infinity,
): OperatorFunction<Batch<Submission>, Batch<Message>> {
  return (batches) =>
    batches.pipe(
      map((batch) => {
        const started = extractBatch(batch, extractor, maxMessageBytes);
        // Its failure is reported when its turn comes, and must not count as unhandled until then.
        started.catch(() => {});
        return started;
      }),
      concatMap((started) => started),
    );
}
