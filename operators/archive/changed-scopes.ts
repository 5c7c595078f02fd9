import { total } from "../lists.js";
import type { StateStore, Table } from "../stream/state-store.js";

/** The scopes that have changed since they were last taken, each with the keys of the documents that left it. */
export class ChangedScopes {
  /** How often they have changed in all, which is a rough measure of the work in hand. */
  changes: number;
  private readonly stored: Table<string[]>;
  /** In the order in which they first changed, each with how often. */
  private readonly queue: Map<string, number>;
  /** Kept, because a new iterator would step over all that was deleted before the first that is left. */
  private next: Iterator<string, undefined> | undefined;

  /** `sizeOf` stands in for how often a scope had changed before this start. */
  constructor(store: StateStore, sizeOf: (scope: string) => number) {
    this.stored = store.table("changed scopes");
    this.queue = new Map(Array.from(this.stored.keys(), (scope) => [scope, sizeOf(scope)]));
    this.changes = total([...this.queue.values()], (times) => times);
  }

  add(scope: string, document?: string): void {
    const earlier = this.queue.get(scope) ?? 0;
    this.queue.set(scope, earlier + 1);
    this.changes++;
    if (document === undefined && earlier > 0) return;
    const left = earlier > 0 ? this.stored.get(scope)! : [];
    if (document !== undefined && left.at(-1) !== document) left.push(document);
    this.stored.set(scope, left);
  }

  /** The one that has waited longest. There must be one. */
  take(): { scope: string; left: string[] } {
    const scope = (this.next ??= this.queue.keys()).next().value!;
    const left = this.stored.get(scope)!;
    this.changes -= this.queue.get(scope)!;
    this.queue.delete(scope);
    this.stored.delete(scope);
    return { scope, left };
  }
}
