import { crc32 } from "node:zlib";
import { scramble } from "../../random.js";
import type { StateStore, Table } from "../../stream/state-store.js";

/** From 0 to 1, and unrelated for any two keys. */
export const lotOf = (key: string): number => scramble(crc32(key)) / 2 ** 32;

/** A fair sample of the keys that it is told of, whatever their order: those whose lots are under a falling bar. */
export class HashSample {
  private readonly members: Table<true>;
  private readonly bar: { lot: number };

  constructor(
    store: StateStore,
    name: string,
    private readonly capacity: number,
  ) {
    this.members = store.table(name);
    this.bar = store.singleton(`${name}-bar`, () => ({ lot: 1 }));
  }

  keys(): string[] {
    return [...this.members.keys()].sort();
  }

  update(key: string, belongs: boolean): void {
    if (belongs && lotOf(key) < this.bar.lot) this.members.set(key, true);
    else this.members.delete(key);
    while (this.members.size > this.capacity) {
      this.bar.lot *= 0.8;
      for (const member of this.keys()) if (lotOf(member) >= this.bar.lot) this.members.delete(member);
    }
  }
}
