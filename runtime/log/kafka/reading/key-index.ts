import pLimit from "p-limit";
import { groupBy } from "../../../../operators/lists.js";
import type { Entry } from "../../../../pipelines/log.js";
import type { TopicName } from "../../../../schemas/topics.js";
import { type Origin, originOf } from "../forwarding-marks.js";
import { type Cursor, idOf, type Partition } from "../partitions.js";
import type { TopicAccess } from "../topic-access.js";
import type { FetchedRecord } from "./fetch.js";

export interface Latest {
  partition: number;
  offset: number;
  timestamp: number;
  hasValue: boolean;
  isForwarded: boolean;
  /** Of the key's last forwarded record, which may be an earlier one. */
  origin?: Origin & { timestamp: number };
}

/** Where each key of a topic has its latest record. Kafka has no such index, so this one reads on from its last use. */
export class KeyIndex {
  private readonly latest = new Map<string, Latest>();
  private readonly cursors = new Map<string, Cursor>();
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly access: TopicAccess,
    private readonly topic: TopicName,
  ) {}

  async count(): Promise<number> {
    await this.catchUp();
    return [...this.latest.values()].filter(({ hasValue }) => hasValue).length;
  }

  async lookUp(keys: readonly string[]): Promise<Map<string, Entry>> {
    const found = new Map<string, Entry>();
    // A second pass is for a record that was replaced and compacted away during the first.
    for (;;) {
      await this.catchUp();
      const wanted = [...new Set(keys)].filter((key) => !found.has(key) && this.latest.get(key)?.hasValue);
      if (wanted.length === 0) return found;
      const byPartition = groupBy(wanted, (key) => this.latest.get(key)!.partition);
      for (const [partition, each] of byPartition) await this.fetch(partition, each, found);
    }
  }

  /** As of the last `catchUp`. */
  get(key: string): Latest | undefined {
    return this.latest.get(key);
  }

  /** Reads on to these places, or to the end of every partition. */
  catchUp(ends?: Cursor[]): Promise<void> {
    return this.inTurn(async () => {
      const goal = ends ?? (await this.access.ends(await this.access.existingPartitions([this.topic])));
      const from = goal.map((end) => this.cursors.get(idOf(end)) ?? { ...end, offset: 0 });
      for await (const { records, ...cursor } of this.access.scan(from, goal)) {
        for (const record of records) if (this.access.isAtHome(cursor, record)) this.note(cursor, record);
        this.cursors.set(idOf(cursor), cursor);
      }
    });
  }

  private note({ partition }: Partition, record: FetchedRecord): void {
    const [key, timestamp, origin] = [String(record.key), +record.timestamp, originOf(record)];
    this.latest.set(key, {
      partition,
      offset: +record.offset,
      timestamp,
      hasValue: record.value !== null,
      isForwarded: origin !== undefined,
      origin: origin ? { ...origin, timestamp } : this.latest.get(key)?.origin,
    });
  }

  private async fetch(partition: number, keys: string[], found: Map<string, Entry>): Promise<void> {
    const at: Partition = { topic: this.access.layout.onCluster(this.topic), partition };
    const keysByOffset = new Map(keys.map((key) => [this.latest.get(key)!.offset, key]));
    let readTo = 0;
    for (const offset of [...keysByOffset.keys()].sort((first, second) => first - second)) {
      if (offset < readTo) continue;
      for await (const slice of this.access.scan([{ ...at, offset }], [{ ...at, offset: offset + 1 }])) {
        readTo = slice.offset;
        for (const record of slice.records) {
          const key = keysByOffset.get(+record.offset);
          if (key !== undefined) found.set(key, await this.access.entryOf(at, record));
        }
      }
    }
    // Otherwise a record that an operator deleted would be looked for without end.
    for (const [offset, key] of keysByOffset) {
      if (!found.has(key) && this.latest.get(key)?.offset === offset) this.latest.delete(key);
    }
  }
}
