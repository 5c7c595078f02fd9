import { crc32 } from "node:zlib";
import { scramble } from "../../random.js";
import type { StateStore, Table } from "../../stream/state-store.js";

/** From 0 to 1, and unrelated for any two keys. */
export const lotOf = (key: string): number => scramble(crc32(key)) / 2 ** 32;

/** A fair sample of what it is told of, whatever the order: those whose keys' lots are under a falling bar. */
export class HashSample<Member> {
  private readonly members: Table<Member>;
  private readonly bar: { lot: number };

  constructor(
    store: StateStore,
    name: string,
    private readonly capacity: number,
  ) {
    this.members = store.table(name);
    this.bar = store.singleton(`${name}-bar`, () => ({ lot: 1 }));
  }

  values(): Member[] {
    return [...this.members.keys()].sort().map((key) => this.members.get(key)!);
  }

  update(key: string, member: Member | undefined): void {
    if (lotOf(key) >= this.bar.lot) return;
    if (member) this.members.set(key, member);
    else this.members.delete(key);
    while (this.members.size > this.capacity) {
      this.bar.lot *= 0.8;
      for (const other of this.members.keys()) if (lotOf(other) >= this.bar.lot) this.members.delete(other);
    }
  }
}
