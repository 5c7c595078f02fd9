import type { StateStore, Table } from "../../stream/state-store.js";

/** The couples whose records may not be what they should, the most urgent first. */
export class StaleCouples {
  /** Changed by input, which is not answered until they are published. */
  private readonly changed: Table<true>;
  /** Found in the log at a start. Their evidence is complete only once the input has been answered. */
  private readonly restored: Table<true>;
  private readonly sweep: { isDue: boolean };
  private sweeping: Iterator<string> | undefined;

  /** `everyCouple` gives the keys of those that a new model must read again. */
  constructor(
    store: StateStore,
    private readonly everyCouple: () => Iterable<string>,
  ) {
    this.changed = store.table("changed-couples");
    this.restored = store.table("restored-couples");
    this.sweep = store.singleton("sweep", () => ({ isDue: false }));
  }

  get hasChanged(): boolean {
    return this.changed.size > 0;
  }

  get isEmpty(): boolean {
    return !this.hasChanged && this.restored.size === 0 && !this.sweep.isDue;
  }

  noteChanged(key: string): void {
    this.changed.set(key, true);
  }

  noteRestored(key: string): void {
    this.restored.set(key, true);
  }

  noteAll(): void {
    this.sweep.isDue = true;
    this.sweeping = undefined;
  }

  /** Takes couples off for as long as the caller goes on. Only an idle turn gets those that can wait. */
  *take(idle: boolean): Iterable<string> {
    for (const queue of idle ? [this.changed, this.restored] : [this.changed]) {
      for (const key of queue.keys()) {
        queue.delete(key);
        this.restored.delete(key);
        yield key;
      }
    }
    while (idle && this.sweep.isDue) {
      const next = (this.sweeping ??= this.everyCouple()[Symbol.iterator]()).next();
      if (next.done) [this.sweep.isDue, this.sweeping] = [false, undefined];
      else yield next.value;
    }
  }
}
