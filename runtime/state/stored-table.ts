import { hash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import type { Database } from "lmdb";
import { DamagedState, type Table } from "../../operators/stream/state-store.js";
import { messageOf } from "../../schemas/errors.js";
import type { RecentValues } from "./recent-values.js";

export type Bytes = Database<Buffer, Buffer>;

/** LMDB takes neither an empty key nor a long one. */
const LONGEST_KEY_BYTES = 1000;
const [PLAIN, HASHED] = ["k", "h"];
const CHECKSUM_BYTES = 4;
const KEYS_PER_PAGE = 1000;

const diskKeyOf = (key: string) =>
  Buffer.from(Buffer.byteLength(key) > LONGEST_KEY_BYTES ? HASHED + hash("sha256", key) : PLAIN + key);

function encode(key: string, value: unknown): Buffer {
  const body = serialize([key, value]);
  const checksum = Buffer.allocUnsafe(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(body));
  return Buffer.concat([checksum, body]);
}

function decode<Value>(bytes: Buffer): [key: string, value: Value] {
  const body = bytes.subarray(CHECKSUM_BYTES);
  if (bytes.readUInt32LE() !== crc32(body)) throw new Error("a value does not match its checksum");
  return deserialize(body) as [string, Value];
}

export function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new DamagedState(messageOf(error));
  }
}

/** A table in LMDB. Changes stay in memory until `flush`, so that the disk only ever holds a whole checkpoint. */
export class StoredTable<Value> implements Table<Value> {
  size: number;
  /** Undefined marks a deletion. */
  private readonly unsaved = new Map<string, Value | undefined>();

  constructor(
    private readonly name: string,
    private readonly disk: Bytes,
    private readonly recent: RecentValues,
  ) {
    this.size = (disk.getStats() as { entryCount: number }).entryCount;
  }

  get unsavedCount(): number {
    return this.unsaved.size;
  }

  has(key: string): boolean {
    if (this.unsaved.has(key)) return this.unsaved.get(key) !== undefined;
    return this.size > 0 && orDamaged(() => this.disk.doesExist(diskKeyOf(key)));
  }

  get(key: string): Value | undefined {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    return (this.recent.get(this.name, key) as Value | undefined) ?? this.load(key);
  }

  set(key: string, value: Value): void {
    if (!this.has(key)) this.size++;
    this.unsaved.set(key, value);
  }

  delete(key: string): void {
    if (!this.has(key)) return;
    this.size--;
    this.unsaved.set(key, undefined);
  }

  /** A page at a time, because a read transaction that stayed open between turns would make the file grow. */
  *keys(): Iterable<string> {
    const unsaved = new Set(this.unsaved.keys());
    for (const key of unsaved) if (this.has(key)) yield key;
    for (let page = this.pageAfter(undefined); page.length > 0; page = this.pageAfter(page.at(-1)!.diskKey)) {
      for (const { key } of page) if (!unsaved.has(key) && this.has(key)) yield key;
    }
  }

  /** Inside the store's write transaction. */
  flush(): void {
    for (const [key, value] of this.unsaved) {
      this.recent.delete(this.name, key);
      if (value === undefined) this.disk.removeSync(diskKeyOf(key));
      else {
        const bytes = encode(key, value);
        this.disk.putSync(diskKeyOf(key), bytes);
        this.recent.set(this.name, key, value, bytes.length);
      }
    }
    this.unsaved.clear();
  }

  private load(key: string): Value | undefined {
    return orDamaged(() => {
      const bytes = this.disk.getBinary(diskKeyOf(key));
      if (!bytes) return undefined;
      const [, value] = decode<Value>(bytes);
      this.recent.set(this.name, key, value, bytes.length);
      return value;
    });
  }

  private pageAfter(start: Buffer | undefined): { diskKey: Buffer; key: string }[] {
    return orDamaged(() =>
      Array.from(this.disk.getKeys({ start, exclusiveStart: true, limit: KEYS_PER_PAGE }), (found) => {
        const diskKey = Buffer.from(found);
        const text = diskKey.toString();
        return { diskKey, key: text.startsWith(PLAIN) ? text.slice(1) : decode(this.disk.getBinary(diskKey)!)[0] };
      }),
    );
  }
}
