import { LRUCache } from "lru-cache";
import { partsOf, workInScope } from "../../../schemas/keys.js";
import type { Archive } from "../../archive/archive.js";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import { memoryStore, type StateStore, type Table } from "../../stream/state-store.js";
import type { FeatureReader } from "./couple-tally.js";
import type { Couple } from "./couple.js";
import { Couples } from "./couples.js";
import type { CoupleChanges } from "./scope-update.js";

/** More than a turn takes, so that a work is still at hand when its couples are read. */
const WORKS_AT_HAND = 128;

/**
 * The couples of every scope. A series' evidence is stored, because it is added to. That of a work which stands alone
 * is counted again when it is needed, which is quicker than storing it.
 */
export class ArchiveCouples {
  private readonly ofSeries: Couples;
  private readonly ofWorks = new LRUCache<string, Couples>({ max: WORKS_AT_HAND });
  /** By a work's scope: what counting it from nothing gave. */
  private readonly counted: Table<CoupleChanges>;

  constructor(
    store: StateStore,
    private readonly reader: FeatureReader,
    private readonly archive: Pick<Archive, "resolve">,
  ) {
    this.ofSeries = new Couples(store, reader);
    this.counted = store.table("counted-works");
  }

  readonly of = (scope: string): Couples => {
    if (workInScope(scope) === null) return this.ofSeries;
    return this.ofWorks.get(scope) ?? this.count(this.archive.resolve(scope)).couples;
  };

  get(key: string): Couple | undefined {
    return this.of(partsOf(key)[0]!).get(key);
  }

  update(resolved: ResolvedScope): CoupleChanges {
    const { scope } = resolved;
    if (workInScope(scope) === null) return this.ofSeries.update(resolved);
    const former = this.counted.get(scope) ?? { changed: [], growth: 0 };
    const { changes } = this.count(resolved);
    if (changes.changed.length > 0) this.counted.set(scope, changes);
    else this.counted.delete(scope);
    return { changed: [...new Set([...former.changed, ...changes.changed])], growth: changes.growth - former.growth };
  }

  private count(work: ResolvedScope): { couples: Couples; changes: CoupleChanges } {
    const couples = new Couples(memoryStore(), this.reader);
    this.ofWorks.set(work.scope, couples);
    return { couples, changes: couples.update(work) };
  }
}
