import { LRUCache } from "lru-cache";

/** As stored. Decoded, they take a few times as much. */
const CACHE_BYTES = 16 << 20;

/** The values of a store's tables that were used last, which are in effect the series in hand. */
export class RecentValues {
  private readonly cache = new LRUCache<string, NonNullable<unknown>>({ maxSize: CACHE_BYTES });

  get(table: string, key: string): unknown {
    return this.cache.get(`${table} ${key}`);
  }

  set(table: string, key: string, value: unknown, bytes: number): void {
    if (value != null) this.cache.set(`${table} ${key}`, value, { size: bytes });
  }

  delete(table: string, key: string): void {
    this.cache.delete(`${table} ${key}`);
  }
}
