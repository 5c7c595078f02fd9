import kafkajs, { type PartitionMetadata } from "kafkajs";
import type { Position } from "../../../pipelines/log.js";
import { type Cursor, idOf, type Partition } from "./partitions.js";

/** The hash of kafkajs takes quadratic time, and an outside producer chooses the key. */
export const MAX_KEY_BYTES = 16 << 10;

const murmur2Partitioner = kafkajs.Partitioners.DefaultPartitioner();

/** Translates between the log's topics and positions, and the cluster's prefixed topics and their partitions. */
export class Layout {
  constructor(private readonly prefix: string) {}

  onCluster(name: string): string {
    return this.prefix + name;
  }

  nameOf({ topic }: Partition): string {
    return topic.slice(this.prefix.length);
  }

  positionOf(cursors: Iterable<Cursor>): Position {
    return Object.fromEntries(Array.from(cursors, (cursor) => [idOf(cursor).slice(this.prefix.length), cursor.offset]));
  }

  cursorsOf(partitions: readonly Partition[], position: Position): Cursor[] {
    return partitions.map((each) => ({ ...each, offset: position[idOf(each).slice(this.prefix.length)] ?? 0 }));
  }
}

/** Where the Java client puts a key. Records with no key stay together, and so in order. */
export function partitionOfKey(key: Buffer | null, partitions: readonly Partition[]): number {
  if (key === null || partitions.length === 1) return 0;
  const partitionMetadata = partitions as unknown as PartitionMetadata[];
  return murmur2Partitioner({ topic: "", partitionMetadata, message: { key, value: null } });
}
