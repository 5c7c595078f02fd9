import { keyOf, partsOf } from "../../schemas/keys.js";
import type { Message, Topic } from "../../schemas/topics.js";
import type { Table } from "./state-store.js";

/** A group's records by key, encoded. */
type Group = Map<string, Uint8Array>;

export const ONE_GROUP = "";

/** Groups records by the first parts of their keys. */
export const byFirstParts = (count: number) => (key: string) => keyOf(...partsOf(key).slice(0, count));

export interface PublishedOptions<Value> {
  /** By default, all are in `ONE_GROUP`. */
  groupOf?(key: string): string;
  /** Whether the wanted record is too like the published one to be worth sending. By default, only an equal one is. */
  same?(published: Value, wanted: Value): boolean;
  /** For a topic that grows with the archive. */
  table?: Table<Group>;
}

/**
 * What a topic's subscribers currently believe, in groups that are replaced whole: one document's assignments, say.
 * New input, revisions, removals and recovery all come down to saying what a group should now hold.
 */
export class Published<Value> {
  private readonly byGroup: Table<Group>;
  /** A record stays decoded for as long as its table keeps its bytes at hand. */
  private readonly decoded = new WeakMap<Uint8Array, Value>();

  constructor(
    private readonly topic: Topic<Value>,
    private readonly options: PublishedOptions<Value> = {},
  ) {
    this.byGroup = options.table ?? new Map();
  }

  /** Notes a record or a tombstone that was found in the topic at start-up, and gives its group. */
  restore({ key, value }: Pick<Message, "key" | "value">): string {
    const name = this.options.groupOf?.(key!) ?? ONE_GROUP;
    const group: Group = this.byGroup.get(name) ?? new Map();
    if (value) group.set(key!, new Uint8Array(value));
    else group.delete(key!);
    this.keep(name, group);
    return name;
  }

  groups(): Iterable<string> {
    return this.byGroup.keys();
  }

  /** In the order in which they were last wanted. */
  values(group: string): Value[] {
    return Array.from(this.byGroup.get(group)?.values() ?? [], (bytes) => this.decode(bytes));
  }

  /** The messages that make a group hold just these records and those that `stay`, with tombstones for the rest. */
  replace(group: string, wanted: Iterable<Value>, stays?: (published: Value) => boolean): Message[] {
    const before = this.byGroup.get(group);
    const after: Group = new Map();
    if (stays) before?.forEach((bytes, key) => stays(this.decode(bytes)) && after.set(key, bytes));
    const messages: Message[] = [];
    for (const value of wanted) {
      const key = this.topic.key(value)!;
      const published = before?.get(key);
      const bytes = this.replacement(published, value);
      after.set(key, bytes ?? published!);
      if (bytes) messages.push({ topic: this.topic.name, key, value: bytes });
    }
    for (const key of before?.keys() ?? []) if (!after.has(key)) messages.push(this.topic.tombstone(key));
    const formerKeys = before?.keys();
    if (messages.length > 0 || [...after.keys()].some((key) => key !== formerKeys!.next().value))
      this.keep(group, after);
    return messages;
  }

  private replacement(published: Uint8Array | undefined, wanted: Value): Uint8Array | undefined {
    const { same } = this.options;
    if (published && same?.(this.decode(published), wanted)) return undefined;
    const bytes = this.topic.codec.encode(wanted);
    // A copy: a small buffer is a view of a pool, all of which it would keep alive and take to other threads.
    return published && !same && bytes.equals(published) ? undefined : new Uint8Array(bytes);
  }

  private decode(bytes: Uint8Array): Value {
    return this.decoded.get(bytes) ?? this.decoded.set(bytes, this.topic.codec.decode(bytes)).get(bytes)!;
  }

  private keep(name: string, group: Group): void {
    if (group.size > 0) this.byGroup.set(name, group);
    else this.byGroup.delete(name);
  }
}
