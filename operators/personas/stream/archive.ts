import { documentKey, scopeOf } from "../../../schemas/keys.js";
import type { Cast, Extraction } from "../../../schemas/records.js";
import { namesOf, resolveCharacters, type SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { timelineOrder } from "../../timeline.js";
import type { Sampler } from "../sampler/sampler.js";
import { featuresFor, storeWork, type Work } from "./sampled-document.js";

/** By `documentKey`, then by name. Absent where every name is simply its own character. */
export type Resolution = Map<string, Map<string, SeriesCharacter>> | undefined;

const inOrder = (one: Work, other: Work) => timelineOrder(one, other) || (one.kind < other.kind ? -1 : 1);

/** The current revision of every document, by scope, with their tuples in a sampler. */
export class Archive {
  readonly works = new Map<string, Work>();
  readonly scopes = new Map<string, Work[]>();
  readonly casts = new Map<string, Cast>();
  /** As extracted, whether or not the model makes use of them. */
  readonly totals = { appearances: 0, tuples: 0 };

  constructor(private readonly sampler: Sampler) {}

  /** The tuples are stored, and not yet counted. An earlier revision is still to be removed. */
  add(extraction: Extraction): Work {
    const work = storeWork(this.sampler, extraction);
    this.works.set(documentKey(work), work);
    if (!this.scopes.get(scopeOf(work))?.push(work)) this.scopes.set(scopeOf(work), [work]);
    this.tally(work, 1);
    return work;
  }

  /** Whether the extraction is the work again. Another release may extract the same revision differently. */
  holds(work: Work, extraction: Extraction): boolean {
    const tuples = extraction.characters.reduce((sum, appearance) => sum + appearance.tuples.length, 0);
    return (
      work.revision === extraction.revision &&
      work.tuples === tuples &&
      JSON.stringify(work.characters) === JSON.stringify(namesOf(extraction).characters)
    );
  }

  remove(work: Work): void {
    const inScope = this.scopes.get(scopeOf(work))!;
    inScope.splice(inScope.indexOf(work), 1);
    if (inScope.length === 0) this.scopes.delete(scopeOf(work));
    if (this.works.get(documentKey(work)) === work) this.works.delete(documentKey(work));
    this.sampler.remove(work.block);
    this.tally(work, -1);
  }

  resolve(scope: string): Resolution {
    const works = this.scopes.get(scope) ?? [];
    // Extraction has already joined the names within one summary.
    const alone = works.every(({ series, kind }) => series === null && kind === "summary");
    return alone ? undefined : resolveCharacters(works.toSorted(inOrder), this.casts.get(scope) ?? null);
  }

  /** Gives a document's appearances the gender and age that their series knows. Says whether that changed any. */
  applySeries(work: Work, characters: Map<string, SeriesCharacter>): boolean {
    const wanted = work.bagged.map((place) => {
      const named = work.characters[place]!;
      return featuresFor(work, named, characters.get(named.name));
    });
    const { sampler } = this;
    const former = work.block;
    if (JSON.stringify(sampler.featuresOf(former)) === JSON.stringify(wanted)) return false;
    const { inScript, bags } = sampler.read(former);
    work.block = sampler.store({
      inScript,
      bags: bags.map(({ tuples }, index) => ({ tuples, features: wanted[index]! })),
    });
    sampler.remove(former);
    return true;
  }

  private tally(work: Work, step: 1 | -1): void {
    this.totals.appearances += step * work.characters.length;
    this.totals.tuples += step * work.tuples;
  }
}
