import type { StateStore, Table } from "../stream/state-store.js";

/** The scopes that have changed since they were last taken, each with the keys of the documents that left it. */
export class ChangedScopes {
  private readonly stored: Table<string[]>;
  /** In the order in which they changed. */
  private readonly queue: Set<string>;
  /** Kept, because a new iterator would step over all that was deleted before the first that is left. */
  private next: Iterator<string, undefined> | undefined;

  constructor(store: StateStore) {
    this.stored = store.table("changed scopes");
    this.queue = new Set(this.stored.keys());
  }

  get size(): number {
    return this.queue.size;
  }

  add(scope: string, document?: string): void {
    if (document === undefined && this.queue.has(scope)) return;
    const left = this.queue.has(scope) ? this.stored.get(scope)! : [];
    if (document !== undefined && left.at(-1) !== document) left.push(document);
    this.stored.set(scope, left);
    this.queue.add(scope);
  }

  /** The one that has waited longest. There must be one. */
  take(): { scope: string; left: string[] } {
    const scope = (this.next ??= this.queue.values()).next().value!;
    const left = this.stored.get(scope)!;
    this.queue.delete(scope);
    this.stored.delete(scope);
    return { scope, left };
  }
}
