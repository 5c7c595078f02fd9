import type { Correction, CorrectionOf } from "../../schemas/correction.js";
import { textOrder } from "../../schemas/story-order.js";
import { groupBy } from "../lists.js";
import type { StateStore } from "../stream/state-store.js";

/** The editors' corrections that are in force. What it answers does not depend on the order in which they came. */
export class Corrections {
  private readonly byKey: Map<string, Correction>;
  private index: ReturnType<Corrections["buildIndex"]> | undefined;

  constructor(store: StateStore) {
    this.byKey = store.singleton("corrections", () => new Map());
  }

  /** Returns the one that it replaces. Null takes a correction back. */
  set(key: string, correction: Correction | null): Correction | undefined {
    const former = this.byKey.get(key);
    if (correction) this.byKey.set(key, correction);
    else this.byKey.delete(key);
    this.index = undefined;
    return former;
  }

  ofScope(scope: string): Correction[] {
    return (this.index ??= this.buildIndex()).byScope.get(scope) ?? [];
  }

  /** The correction that joins this document to a series. */
  seriesOf(document: string): CorrectionOf<"series"> | undefined {
    return (this.index ??= this.buildIndex()).byDocument.get(document);
  }

  get personaNames(): ReadonlyMap<number, string> {
    return (this.index ??= this.buildIndex()).personaNames;
  }

  private buildIndex() {
    const all = [...this.byKey].sort(([one], [other]) => textOrder(one, other)).map(([, correction]) => correction);
    const scoped = all.filter((correction) => "scope" in correction);
    const joins = all.filter((correction) => correction.type === "series");
    const names = all.filter((correction) => correction.type === "persona-name");
    return {
      byScope: groupBy<Correction & { scope: string }, string>(scoped, ({ scope }) => scope),
      byDocument: new Map(joins.flatMap((join) => join.documents.map((document) => [document, join]))),
      personaNames: new Map(names.map(({ persona, name }) => [persona, name])),
    };
  }
}
