import type { Message, Topic } from "../../schemas/topics.js";

/**
 * What a topic's subscribers currently believe, in groups that are replaced whole: one document's assignments, say.
 * New input, revisions, removals and recovery all come down to saying what a group should now hold.
 */
export class Published<Value> {
  private readonly byGroup = new Map<string, Map<string, Value>>();

  constructor(
    private readonly topic: Topic<Value>,
    private readonly groupOf: (value: Value) => string,
    /** Whether the wanted record is too like the published one to be worth sending. */
    private readonly same = (published: Value, wanted: Value) =>
      topic.codec.encode(published).equals(topic.codec.encode(wanted)),
  ) {}

  /** Notes a record that was found in the topic at start-up. */
  restore(value: Value): void {
    const group = this.groupOf(value);
    this.byGroup.set(group, (this.byGroup.get(group) ?? new Map<string, Value>()).set(this.keyOf(value), value));
  }

  groups(): string[] {
    return [...this.byGroup.keys()];
  }

  values(group: string): Value[] {
    return [...(this.byGroup.get(group)?.values() ?? [])];
  }

  /** The messages that make a group hold just these records, with tombstones for the keys that vanished. */
  replace(group: string, wanted: Iterable<Value>): Message[] {
    const before = this.byGroup.get(group);
    const after = new Map<string, Value>();
    const messages: Message[] = [];
    for (const value of wanted) {
      const key = this.keyOf(value);
      const published = before?.get(key);
      const stands = published !== undefined && this.same(published, value);
      after.set(key, stands ? published : value);
      if (!stands) messages.push(this.topic.message(value));
    }
    for (const key of before?.keys() ?? []) if (!after.has(key)) messages.push(this.topic.tombstone(key));
    if (after.size > 0) this.byGroup.set(group, after);
    else this.byGroup.delete(group);
    return messages;
  }

  private keyOf(value: Value): string {
    return this.topic.key(value) ?? "";
  }
}
