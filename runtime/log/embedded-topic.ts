import { hash } from "node:crypto";
import type { Database, RootDatabase } from "lmdb";
import type { Entry } from "../../pipelines/log.js";
import type { Message, TopicName } from "../../schemas/topics.js";

const KEYLESS_ENTRIES_KEPT = 200_000;
const LONGEST_INDEX_KEY = 500;

type Stored = [key: string | null, timestamp: number, value: Uint8Array | null];

/** LMDB limits the length of a key. Short ones stay as they are, so that one document's keys share a page. */
function indexKey(key: string): Buffer {
  const bytes = Buffer.from(`=${key}`);
  return bytes.length <= LONGEST_INDEX_KEY ? bytes : Buffer.from(`#${hash("sha256", key)}`);
}

/** One topic in LMDB, compacted as it is written. Whatever writes must be called inside a write transaction. */
export class EmbeddedTopic {
  private readonly entries: Database<Stored, number>;
  private readonly valueOffsets: Database<number, Buffer>;
  private readonly tombstoneOffsets: Database<number, Buffer>;

  constructor(
    root: RootDatabase,
    private readonly name: TopicName,
    private readonly nextOffsets: Database<number, TopicName>,
  ) {
    this.entries = root.openDB({ name: `${name}/entries` });
    this.valueOffsets = root.openDB({ name: `${name}/values`, keyEncoding: "binary" });
    this.tombstoneOffsets = root.openDB({ name: `${name}/tombstones`, keyEncoding: "binary" });
  }

  get end(): number {
    return this.nextOffsets.get(this.name) ?? 0;
  }

  get keyCount(): number {
    return (this.valueOffsets.getStats() as { entryCount: number }).entryCount;
  }

  *from(start: number): Iterable<Entry> {
    for (const { key: offset, value: stored } of this.entries.getRange({ start })) yield this.entry(offset, stored);
  }

  current(key: string): Entry | undefined {
    const offset = this.valueOffsets.get(indexKey(key));
    return offset === undefined ? undefined : this.entry(offset, this.entries.get(offset)!);
  }

  write(messages: readonly Message[], now: number): void {
    let offset = this.end;
    for (const { key, value, timestamp = now } of messages) {
      if (key === null) this.entries.removeSync(offset - KEYLESS_ENTRIES_KEPT);
      else if (!this.supersede(indexKey(key), offset, value !== null)) continue;
      this.entries.putSync(offset++, [key, timestamp, value], { append: true });
    }
    this.nextOffsets.putSync(this.name, offset);
  }

  /** Drops the tombstones that are older than a time and that every consumer has read. */
  expireTombstones(writtenBefore: number, readUpTo: number): void {
    for (const { key, value: offset } of Array.from(this.tombstoneOffsets.getRange())) {
      if (offset >= readUpTo || this.entries.get(offset)![1] >= writtenBefore) continue;
      this.entries.removeSync(offset);
      this.tombstoneOffsets.removeSync(key);
    }
  }

  /** Drops the key's previous entry. False when there is nothing to write: a tombstone for a key with no value. */
  private supersede(key: Buffer, offset: number, hasValue: boolean): boolean {
    const valueOffset = this.valueOffsets.get(key);
    if (valueOffset === undefined && !hasValue) return false;
    const previous = valueOffset ?? this.tombstoneOffsets.get(key);
    if (previous !== undefined) {
      this.entries.removeSync(previous);
      (valueOffset === undefined ? this.tombstoneOffsets : this.valueOffsets).removeSync(key);
    }
    (hasValue ? this.valueOffsets : this.tombstoneOffsets).putSync(key, offset);
    return true;
  }

  private entry(offset: number, [key, timestamp, value]: Stored): Entry {
    return { topic: this.name, partition: 0, offset, key, value, timestamp };
  }
}
