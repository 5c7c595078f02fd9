import { LRUCache } from "lru-cache";

const MOST_DOCUMENTS = 2500;
/** A shorter series is worked out from scratch in a few milliseconds. */
const LEAST_DOCUMENTS = 10;

/** What was worked out for the series that changed last, so that their next episodes cost little. */
export class SeriesInHand<Work extends object> {
  private readonly byScope = new LRUCache<string, Work>({ maxSize: MOST_DOCUMENTS });

  get(scope: string): Work | undefined {
    return this.byScope.peek(scope);
  }

  keep(scope: string, work: Work, documents: number): void {
    // The cache takes a new size only with a new entry.
    this.byScope.delete(scope);
    if (documents >= LEAST_DOCUMENTS) this.byScope.set(scope, work, { size: Math.min(documents, MOST_DOCUMENTS) });
  }
}
