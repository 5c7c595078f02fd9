const none: readonly never[] = [];

/** A map to short lists of distinct values. Lists take far less memory than sets where most have one value. */
export class MultiMap<Key, Value> {
  private readonly lists = new Map<Key, Value[]>();

  get(key: Key): readonly Value[] {
    return this.lists.get(key) ?? none;
  }

  /** Adding a value again straight away does nothing. */
  add(key: Key, value: Value): void {
    const list = this.lists.get(key);
    if (!list) this.lists.set(key, [value]);
    else if (list.at(-1) !== value) list.push(value);
  }

  delete(key: Key, value: Value): void {
    const list = this.lists.get(key) ?? [];
    const at = list.lastIndexOf(value);
    if (at >= 0) list.splice(at, 1);
    if (list.length === 0) this.lists.delete(key);
  }
}
