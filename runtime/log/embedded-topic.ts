import { hash } from "node:crypto";
import type { Database, RootDatabase } from "lmdb";
import type { Entry } from "../../pipelines/log.js";
import type { Message, TopicName } from "../../schemas/topics.js";

const KEYLESS_ENTRIES_KEPT = 200_000;
const ENTRIES_PER_EXPIRY = 5000;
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
    /** Shared by all topics. Under a topic's name is its next offset. */
    private readonly offsets: Database<number, string>,
  ) {
    this.entries = root.openDB({ name: `${name}/entries` });
    this.valueOffsets = root.openDB({ name: `${name}/values`, keyEncoding: "binary" });
    this.tombstoneOffsets = root.openDB({ name: `${name}/tombstones`, keyEncoding: "binary" });
  }

  get end(): number {
    return this.offsets.get(this.name) ?? 0;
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
    this.offsets.putSync(this.name, offset);
  }

  /**
   * Drops some of the tombstones that are older than a time and that every consumer has read. It goes on from where
   * it last stopped, so each entry is looked at once, and a call costs little however large the topic is.
   */
  expireTombstones(writtenBefore: number, readUpTo: number): void {
    const cursor = `${this.name}/expired`;
    const start = this.offsets.get(cursor) ?? 0;
    const tombstones: Entry[] = [];
    let [next, seen] = [start, 0];
    for (const entry of this.from(start)) {
      if (entry.offset >= readUpTo || entry.timestamp >= writtenBefore || ++seen > ENTRIES_PER_EXPIRY) break;
      if (entry.value === null && entry.key !== null) tombstones.push(entry);
      next = entry.offset + 1;
    }
    for (const { key, offset } of tombstones) {
      this.entries.removeSync(offset);
      this.tombstoneOffsets.removeSync(indexKey(key!));
    }
    if (next > start) this.offsets.putSync(cursor, next);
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
