import type { Broker, IHeaders } from "kafkajs";
import { InputError } from "../../../../schemas/errors.js";
import type { ClusterView } from "../client/cluster-view.js";
import { failureOf } from "../client/failures.js";
import { byTopic, type Cursor, idOf, type Partition } from "../partitions.js";

/** How long a broker holds a fetch that has nothing to return. */
export const FETCH_WAIT_MS = 5000;
const FETCH_BYTES = 1 << 20;
const READ_COMMITTED = 1;
const ABORT_MARKER = 0;
/**
 * Beside its topic's name and 16 bytes for each aborted transaction, a reply for one partition takes 48 to 66 bytes,
 * by its version. A batch adds at least 61.
 */
const LEAST_REPLY_WITH_BATCH = 48 + 61;

export interface FetchedRecord {
  key: Buffer | null;
  value: Buffer | null;
  headers?: IHeaders;
  offset: string;
  timestamp: string;
  isControlRecord: boolean;
  batchContext: { firstOffset: string; lastOffsetDelta: number; producerId: string; inTransaction: boolean };
}

interface FetchedPartition {
  partition: number;
  lastStableOffset: string;
  abortedTransactions: Array<{ producerId: string; firstOffset: string }>;
  messages: FetchedRecord[];
}

/** Committed records of a partition, and the offset to fetch next. */
export interface Slice extends Cursor {
  records: FetchedRecord[];
}

/** Drops markers and aborted records. The filter of kafkajs misses a transaction when two begin before one record. */
export function committedRecords({ messages, abortedTransactions }: FetchedPartition): FetchedRecord[] {
  const ahead = abortedTransactions.toSorted((first, second) => +second.firstOffset - +first.firstOffset);
  const aborting = new Set<string>();
  return messages.filter(({ offset, key, isControlRecord, batchContext: { producerId, inTransaction } }) => {
    while (ahead.length > 0 && +ahead.at(-1)!.firstOffset <= +offset) aborting.add(ahead.pop()!.producerId);
    if (isControlRecord && key?.readInt16BE(2) === ABORT_MARKER) aborting.delete(producerId);
    return !isControlRecord && !(inTransaction && aborting.has(producerId));
  });
}

async function fetchOnce(leader: Broker, cursors: Cursor[]) {
  const requests = cursors.map((cursor) => ({ ...cursor, fetchOffset: String(cursor.offset), maxBytes: FETCH_BYTES }));
  const { responses }: { responses: Array<{ topicName: string; partitions: FetchedPartition[] }> } = await leader.fetch(
    {
      isolationLevel: READ_COMMITTED,
      maxWaitTime: FETCH_WAIT_MS,
      maxBytes: FETCH_BYTES,
      topics: byTopic(requests),
    },
  );
  const asked = new Map(cursors.map((cursor) => [idOf(cursor), cursor]));
  return responses.flatMap(({ topicName, partitions }) =>
    partitions.map((fetched) => {
      const from = asked.get(idOf({ topic: topicName, partition: fetched.partition }))!;
      // A batch may begin before the offset that was asked for, and compaction may have removed its last records.
      const lastBatch = fetched.messages.at(-1)?.batchContext;
      const offset = Math.max(from.offset, lastBatch ? +lastBatch.firstOffset + lastBatch.lastOffsetDelta + 1 : 0);
      const records = committedRecords(fetched).filter((record) => +record.offset >= from.offset);
      return { slice: { ...from, offset, records }, moved: offset > from.offset, fetched };
    }),
  );
}

async function skipExpired(view: ClusterView, cursors: Cursor[], outOfRange: Partition): Promise<Slice> {
  const cursor = cursors.find((each) => idOf(each) === idOf(outOfRange))!;
  const [start] = await view.offsets([cursor], "start");
  if (start && start.offset > cursor.offset) return { ...start, records: [] };
  throw new InputError(
    `Kafka partition ${idOf(cursor)} ends before offset ${cursor.offset}, which was already read. ` +
      "If the topic was deleted, delete the other topics and the groups of its prefix too.",
  );
}

export interface FetchResult {
  /** The partitions that moved on. There are none when nothing was committed while the broker waited. */
  slices: Slice[];
  /** The partitions that gave no record although they go further. */
  stuck: Cursor[];
}

export async function fetchSlices(view: ClusterView, nodeId: string, cursors: Cursor[]): Promise<FetchResult> {
  try {
    const answers = await fetchOnce(await view.broker(nodeId), cursors);
    const stuck = answers.filter(({ moved, slice, fetched }) => !moved && slice.offset < +fetched.lastStableOffset);
    return {
      slices: answers.filter(({ moved }) => moved).map(({ slice }) => slice),
      stuck: stuck.map(({ slice }) => slice),
    };
  } catch (error) {
    if (failureOf(error).type !== "OFFSET_OUT_OF_RANGE") throw error;
    return { slices: [await skipExpired(view, cursors, error as Partition)], stuck: [] };
  }
}

/**
 * Compaction can leave a batch with no record, which kafkajs drops unseen. A read from tiered storage that timed out
 * looks the same, but its records are still to come. Only the size of the reply tells the two apart, so `view` must
 * have no other fetch in flight.
 */
export async function stepOverEmptyBatch(view: ClusterView, cursor: Cursor): Promise<Slice[]> {
  const [nodeId] = (await view.byLeader([cursor])).keys();
  const answers = await fetchOnce(await view.broker(nodeId!), [cursor]);
  return answers.flatMap(({ slice, moved, fetched }) => {
    if (moved) return slice;
    const bytes = view.fetchedBytes - cursor.topic.length - 16 * fetched.abortedTransactions.length;
    return bytes >= LEAST_REPLY_WITH_BATCH ? { ...slice, offset: slice.offset + 1 } : [];
  });
}
