import { gzipSync } from "node:zlib";
import { groupBy } from "../../../../operators/lists.js";
import { TooLarge } from "../../../../pipelines/log.js";
import { idOf, type Partition } from "../partitions.js";

/** Upper bounds on what the wire format adds. */
const BATCH_OVERHEAD = 80;
const RECORD_OVERHEAD = 32;
/** A value compresses a little differently inside its record. */
const GZIP_MARGIN = 1.01;
/** kafkajs takes quadratic time to gather a batch. */
const RECORDS_PER_BATCH = 2000;
/** A reader is given whole batches, so they stay small where a topic would take more. */
const USUAL_BATCH_BYTES = 1 << 20;

export interface RecordBody {
  key: Buffer | null;
  value: Buffer | null;
  headers?: Record<string, string>;
}

export type OutgoingRecord = Partition & RecordBody & { timestamp: number };

export interface RecordBatch extends Partition {
  records: OutgoingRecord[];
  isCompressed: boolean;
}

export interface TopicLimit {
  maxBatchBytes: number;
  /** False when the broker would store a compressed batch in another way, and measure it again. */
  keepsCompression: boolean;
}

const envelopeOf = ({ key, headers }: RecordBody) =>
  RECORD_OVERHEAD + (key?.length ?? 0) + (headers ? Buffer.byteLength(JSON.stringify(headers)) : 0);

export const plainSizeOf = (record: RecordBody): number => envelopeOf(record) + (record.value?.length ?? 0);

export const compressedSizeOf = (record: RecordBody): number =>
  GZIP_MARGIN * (envelopeOf(record) + gzipSync(record.value ?? "").length);

/** Fits records to their topics' max.message.bytes. That counts compressed bytes, so one that is over it is gzipped. */
export class RecordSizes {
  constructor(private readonly limits: ReadonlyMap<string, TopicLimit>) {}

  roomIn(topic: string): number {
    return (this.limits.get(topic)?.maxBatchBytes ?? Infinity) - BATCH_OVERHEAD;
  }

  refusal(topic: string, record: RecordBody): string | undefined {
    const room = this.roomIn(topic);
    if (plainSizeOf(record) <= room) return undefined;
    if (this.limits.get(topic)!.keepsCompression && compressedSizeOf(record) <= room) return undefined;
    return `its ${record.value?.length} bytes are over ${this.describeLimit(topic)}`;
  }

  describeLimit(topic: string): string {
    const { maxBatchBytes } = this.limits.get(topic)!;
    return `the limit of Kafka topic ${topic} (max.message.bytes=${maxBatchBytes}): raise that and start again`;
  }

  /** Each partition's records stay in order. kafkajs would send them as one batch, however far over the limit. */
  batchesOf(records: readonly OutgoingRecord[]): RecordBatch[] {
    const batches: RecordBatch[] = [];
    for (const ofPartition of groupBy(records, idOf).values()) {
      let room = 0;
      for (const record of ofPartition) {
        const { topic, partition, key } = record;
        const refusal = this.refusal(topic, record);
        if (refusal) throw new TooLarge(`${key?.toString("utf8", 0, 500)} cannot be stored: ${refusal}`);
        const size = plainSizeOf(record);
        if (size > room || batches.at(-1)!.records.length === RECORDS_PER_BATCH) {
          batches.push({ topic, partition, records: [], isCompressed: size > this.roomIn(topic) });
          room = Math.min(this.roomIn(topic), USUAL_BATCH_BYTES);
        }
        batches.at(-1)!.records.push(record);
        room -= size;
      }
    }
    return batches;
  }
}
