/**
 * A map of plain data that may be larger than memory. A value that is changed in place must be `set` again, and
 * `get` may give a copy, so never rely on a value's identity.
 */
export interface Table<Value> {
  readonly size: number;
  has(key: string): boolean;
  get(key: string): Value | undefined;
  set(key: string, value: Value): unknown;
  delete(key: string): unknown;
  /** In no set order. It may be read over many turns: a key that is added meanwhile may or may not come. */
  keys(): Iterable<string>;
}

/** All that a model remembers between turns and starts. The log is the truth, and a store can be thrown away. */
export interface StateStore {
  table<Value>(name: string): Table<Value>;
  /** A small object that is changed in place, and saved whole with every checkpoint. */
  singleton<Value extends object>(name: string, initial: () => Value): Value;
}

/** The store could not be read, so it is to be rebuilt from the log. */
export class DamagedState extends Error {
  override name = "DamagedState";
}

export function memoryStore(): StateStore {
  const held = new Map<string, unknown>();
  const singleton = <Value>(name: string, initial: () => Value) =>
    (held.get(name) ?? held.set(name, initial()).get(name)) as Value;
  return { singleton, table: (name) => singleton(name, () => new Map()) };
}
