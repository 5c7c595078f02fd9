import { keyOf } from "../../../schemas/keys.js";
import { textOrder } from "../../../schemas/story-order.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import type { Table } from "../../stream/state-store.js";
import type { Tie } from "./family.js";

/** A character, as their couples need them. */
export interface Member {
  displayName: string;
  corrections: string[];
  /** How many of the scope's documents they are in. */
  documents: number;
  /** Those with whom they make a couple. */
  partners: Set<string>;
  /** In the order of the others' keys. */
  ties: readonly Tie[];
}

/** One scope's members for the length of one change, which reads and saves only those that it touches. */
export class Members {
  private readonly read = new Map<string, Member>();
  private readonly changed = new Set<string>();

  constructor(
    private readonly table: Table<Member>,
    private readonly scope: string,
  ) {}

  get(name: string): Readonly<Member> {
    if (!this.read.has(name)) {
      const blank = { displayName: name, corrections: [], documents: 0, partners: new Set<string>(), ties: [] };
      this.read.set(name, this.table.get(keyOf(this.scope, name)) ?? blank);
    }
    return this.read.get(name)!;
  }

  has(name: string): boolean {
    return this.get(name).documents > 0;
  }

  countDocument(name: string, step: 1 | -1): void {
    this.edit(name).documents += step;
  }

  /** Takes what a character is now shown as. If that has changed, it gives their partners. */
  rename({ name, displayName, corrections }: SeriesCharacter): Iterable<string> {
    const known = this.get(name);
    if (known.displayName === displayName && known.corrections.join() === corrections.join()) return [];
    return Object.assign(this.edit(name), { displayName, corrections }).partners;
  }

  setPartner(name: string, other: string, isPartner: boolean): void {
    if (this.get(name).partners.has(other) !== isPartner) this.edit(name).partners[isPartner ? "add" : "delete"](other);
  }

  /** Replaces what one is said to be to another. */
  setTies(name: string, other: string, ties: readonly Tie[]): void {
    const member = this.edit(name);
    member.ties = [...member.ties.filter(({ to }) => to !== other), ...ties].sort((one, next) =>
      textOrder(one.to, next.to),
    );
  }

  save(): void {
    for (const name of this.changed) {
      if (this.has(name)) this.table.set(keyOf(this.scope, name), this.get(name));
      else this.table.delete(keyOf(this.scope, name));
    }
  }

  private edit(name: string): Member {
    this.changed.add(name);
    return this.get(name);
  }
}
