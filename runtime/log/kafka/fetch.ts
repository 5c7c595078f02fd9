import {
  type Broker,
  byTopic,
  type FetchedPartition,
  type FetchedRecord,
  idOf,
  offsetsOf,
  type Partition,
  READ_COMMITTED,
  READ_UNCOMMITTED,
} from "./protocol.js";
import { InputError } from "../../../schemas/errors.js";
import { failureOf } from "./failures.js";

/** How long a broker holds a fetch that has nothing to return. */
export const FETCH_WAIT_MS = 5000;
const FETCH_BYTES = 1 << 20;
const ABORT_MARKER = 0;
const LIST = { latest: -1, earliest: -2 };

export type Cursor = Partition & { offset: number };

/** Committed records of a partition, and the offset to fetch next. */
export interface Slice extends Cursor {
  records: FetchedRecord[];
}

/** The latest offsets are high watermarks: an open transaction holds the stable offset back behind committed records. */
export async function listOffsets(
  leader: Broker,
  partitions: Partition[],
  which: keyof typeof LIST,
): Promise<Cursor[]> {
  const topics = byTopic(partitions.map((partition) => ({ ...partition, timestamp: LIST[which] })));
  return offsetsOf(await leader.listOffsets({ isolationLevel: READ_UNCOMMITTED, topics }));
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
  const { responses } = await leader.fetch({
    isolationLevel: READ_COMMITTED,
    maxWaitTime: FETCH_WAIT_MS,
    maxBytes: FETCH_BYTES,
    topics: byTopic(cursors.map((cursor) => ({ ...cursor, fetchOffset: cursor.offset, maxBytes: FETCH_BYTES }))),
  });
  const asked = new Map(cursors.map((cursor) => [idOf(cursor), cursor]));
  return responses.flatMap(({ topicName, partitions }) =>
    partitions.map((fetched) => {
      const from = asked.get(idOf({ topic: topicName, partition: fetched.partition }))!;
      // A batch may begin before the offset that was asked for, and compaction may have removed its last records.
      const lastBatch = fetched.messages.at(-1)?.batchContext;
      const offset = Math.max(from.offset, lastBatch ? +lastBatch.firstOffset + lastBatch.lastOffsetDelta + 1 : 0);
      const records = committedRecords(fetched).filter((record) => +record.offset >= from.offset);
      return {
        slice: { ...from, offset, records },
        moved: offset > from.offset,
        behind: offset < +fetched.lastStableOffset,
      };
    }),
  );
}

/** Compaction can leave a batch with no record, which kafkajs drops unseen. Asked alone, nothing else returns nothing. */
async function stepOverEmptyBatch(leader: Broker, cursor: Cursor): Promise<Slice[]> {
  const answers = await fetchOnce(leader, [cursor]);
  return answers.map(({ slice, moved }) => (moved ? slice : { ...slice, offset: slice.offset + 1 }));
}

async function skipExpired(leader: Broker, cursors: Cursor[], outOfRange: Partition): Promise<Slice[]> {
  const cursor = cursors.find((each) => idOf(each) === idOf(outOfRange))!;
  const [earliest] = await listOffsets(leader, [cursor], "earliest");
  if (earliest && earliest.offset > cursor.offset) return [{ ...earliest, records: [] }];
  throw new InputError(
    `Kafka partition ${idOf(cursor)} ends before offset ${cursor.offset}, which was already read. ` +
      "If the topic was deleted, delete the other topics and the groups of its prefix too.",
  );
}

/** The partitions that moved on. There are none when nothing was committed while the broker waited. */
export async function fetchSlices(leader: Broker, cursors: Cursor[]): Promise<Slice[]> {
  try {
    const answers = await fetchOnce(leader, cursors);
    const slices = answers.filter(({ moved }) => moved).map(({ slice }) => slice);
    const stuck = slices.length === 0 && answers.find(({ behind }) => behind);
    return stuck ? await stepOverEmptyBatch(leader, stuck.slice) : slices;
  } catch (error) {
    if (failureOf(error).type !== "OFFSET_OUT_OF_RANGE") throw error;
    return skipExpired(leader, cursors, error as Partition);
  }
}
