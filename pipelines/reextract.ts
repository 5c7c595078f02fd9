import { defer, map, type Observable } from "rxjs";
import { extractBatch, type Extractor, keyOfSubmission, type SizeRefusal } from "../operators/extract.js";
import { EXTRACTOR_VERSION } from "../operators/extractor-version.js";
import type { Batch } from "../operators/stream/batch.js";
import { decodeDocument, revisionOf } from "../schemas/document.js";
import { InputError } from "../schemas/errors.js";
import type { Reextraction } from "../schemas/records.js";
import { type Message, topics } from "../schemas/topics.js";
import type { Flow } from "./flow.js";
import { type Claim, type Entry, type Log, partitionName, type Position } from "./log.js";
import { isBefore } from "./position.js";
import { recordedProgress, unbegun } from "./reextraction-progress.js";
import { readUntil } from "./snapshot.js";

/** A new document waits for at most this much old text. */
const BYTES_AT_ONCE = 128 << 10;

export interface ReextractionPorts {
  log: Pick<Log, "read" | "ends" | "lookUp">;
  claim: Claim;
  flow: Flow;
  extractor: Extractor;
  sizeRefusal: SizeRefusal;
}

/** The documents that new input has reached since this start. Their stored revisions must not follow it. */
export type Superseded = Pick<Set<string>, "has">;

function revisionIn({ value }: Entry): string | undefined {
  try {
    return revisionOf(decodeDocument(value!));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

interface Outdated extends Entry {
  /** Whether an earlier extractor could not read it. */
  isDeadLetter: boolean;
}

/** Kafka keeps replaced and removed revisions until it compacts, so a record counts only if an output is its own. */
async function outdatedAmong(entries: Entry[], log: ReextractionPorts["log"]): Promise<Outdated[]> {
  const documents = entries.filter(({ key, value, fault }) => key !== null && value !== null && !fault);
  const keys = documents.map(keyOfSubmission);
  const [extractions, letters] = await Promise.all([log.lookUp("extractions", keys), log.lookUp("dead-letters", keys)]);
  return documents.flatMap((entry, index) => {
    const [extracted, refused] = [extractions, letters].map((found) => found.get(keys[index]!)?.value);
    const extraction = extracted && topics.extractions.codec.decode(extracted);
    const letter = refused && topics.deadLetters.codec.decode(refused);
    const isDeadLetter = letter?.partition === entry.partition && letter.offset === entry.offset;
    const isBehind =
      extraction && extraction.extractorVersion < EXTRACTOR_VERSION && extraction.revision === revisionIn(entry);
    return isDeadLetter || isBehind ? [{ ...entry, isDeadLetter }] : [];
  });
}

function* slicesOf(entries: Entry[]): Iterable<Entry[]> {
  for (let start = 0, end = 0; start < entries.length; start = end) {
    for (let bytes = 0; end < entries.length && bytes < BYTES_AT_ONCE; end++) bytes += entries[end]!.value?.length ?? 0;
    yield entries.slice(start, end);
  }
}

interface Step {
  outdated: Outdated[];
  reached: Reextraction[];
}

/** Reads the share again up to where earlier versions left off, a slice at a time, and only while no input waits. */
async function* stepsOf(ports: ReextractionPorts): AsyncIterable<Step> {
  const { log, claim, flow } = ports;
  const share = await claim.ends();
  const recorded = (await recordedProgress(log)).filter(({ partition }) => partition in share);
  const begun = unbegun(Object.keys(share), recorded, claim.committed);
  if (begun.length > 0) yield { outdated: [], reached: begun };
  const unfinished = [...recorded, ...begun].filter(({ offset, end }) => offset < end);
  const ends: Position = Object.fromEntries(unfinished.map(({ partition, end }) => [partition, end]));
  const start = { ...share, ...Object.fromEntries(unfinished.map((each) => [each.partition, each.offset])) };
  for await (const { entries } of readUntil(claim.read.bind(claim), start, ends)) {
    for (const slice of slicesOf(entries.filter((entry) => isBefore(entry, ends)))) {
      await flow.whenIdle();
      if (flow.lifetime.stopping.aborted) return;
      const next = new Map(slice.map(({ topic, partition, offset }) => [partitionName(topic, partition), offset + 1]));
      const reached = unfinished.filter(({ partition }) => next.has(partition));
      yield {
        outdated: await outdatedAmong(slice, log),
        reached: reached.map((each) => ({ ...each, offset: next.get(each.partition)! })),
      };
    }
  }
  if (unfinished.length > 0) yield { outdated: [], reached: unfinished.map((each) => ({ ...each, offset: each.end })) };
}

/**
 * Extracts again whatever an earlier extractor made or refused. Each batch holds its own progress, so a crash repeats
 * nothing, and it goes through the claim's commit, so it cannot overtake a newer revision.
 */
export function reextractOutdated(ports: ReextractionPorts, superseded: Superseded): Observable<Batch<Message>> {
  async function* batches(): AsyncIterable<{ messages: Message[]; reached: Reextraction[] }> {
    for await (const { outdated, reached } of stepsOf(ports)) {
      const { items } = await extractBatch({ items: outdated }, ports.extractor, ports.sizeRefusal);
      // A dead letter beside an older revision that can still be read is not that revision's to clear.
      const retried = new Set(outdated.filter(({ isDeadLetter }) => isDeadLetter).map(keyOfSubmission));
      yield { messages: items.filter(({ key, value }) => value !== null || retried.has(key!)), reached };
    }
  }
  return defer(batches).pipe(
    map(({ messages, reached }) => ({
      items: [
        ...messages.filter(({ key }) => !superseded.has(key!)),
        ...reached.map((each) => topics.reextractions.message(each)),
      ],
    })),
  );
}
