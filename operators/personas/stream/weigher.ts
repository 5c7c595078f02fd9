import type { Assignment } from "../../../schemas/records.js";
import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import { hasMoved, oddTuples, sharesByTuples } from "../outputs/persona-estimate.js";
import { bagsOf } from "../sampler/document-bags.js";
import { Perplexity } from "../sampler/perplexity.js";
import type { Posterior, Sampler } from "../sampler/sampler.js";
import type { PersonaClassifier } from "../story/persona-classifier.js";
import type { ReadDocument } from "../story/stories.js";
import { type Digests, sampledPlaces } from "./digests.js";
import type { Sample } from "./sample.js";

export interface Weighing {
  classifier: PersonaClassifier;
  /** What was published of a document by this model or an earlier version of it. */
  published(key: string): Assignment[];
  /** Whether documents are weighed again although they have not changed. */
  review: boolean;
}

export interface WeighedDocument extends ReadDocument {
  /** For each part, the tuples that were found at odds with a persona, if that still stands. */
  odd: Array<Pick<Assignment, "persona" | "atOdds"> | undefined>;
  /** Its tuples, if the sampler had not weighed it before. */
  newTuples: number;
  /** Whether nothing is published of this revision. */
  isNews: boolean;
}

/** Asks the sampler about a document's tuples, unless what was published of them still stands. */
export class Weigher {
  /** Of the appearances weighed since it was last replaced. */
  perplexity = new Perplexity();

  constructor(
    private readonly sampler: Sampler,
    private readonly sample: Sample,
    private readonly digests: Digests,
  ) {}

  weigh(document: ResolvedDocument, { classifier, published, review }: Weighing): WeighedDocument {
    const digest = this.digests.of(document);
    const byName = new Map(published(document.key).map((each) => [each.character, each]));
    const standing = document.parts.map(({ names }, place) => {
      const former = byName.get(names[0]);
      const stands = former?.revision === document.revision && former.tuples === digest.sampled[place];
      return stands && former.byTuples.length > 0 ? former : undefined;
    });
    const byTuples = standing.map((former) => former?.byTuples ?? []);
    const odd = standing.map((former) => former && { persona: former.persona, atOdds: former.atOdds });
    const isNew = sampledPlaces(digest).some((place) => !standing[place]);
    const isNews = ![...byName.values()].some(({ revision }) => revision === document.revision);
    const weighed = { document, digest, byTuples, odd, isNews, newTuples: isNew ? digest.tuples : 0 };
    if (!isNew && !review) return weighed;
    this.visitPosteriors(weighed, (posterior, place) => {
      this.perplexity.add(posterior);
      const probabilities = classifier.withoutSpares(posterior.probabilities);
      if (standing[place] && !hasMoved(byTuples[place]!, probabilities)) return;
      odd[place] = undefined;
      byTuples[place] = sharesByTuples(probabilities);
    });
    return weighed;
  }

  /** `assignments` are by their places among the document's parts. */
  addOddTuples(weighed: WeighedDocument, assignments: ReadonlyMap<number, Assignment>): void {
    const unknown = new Set<number>();
    for (const [place, assignment] of assignments) {
      const known = weighed.odd[place];
      if (known?.persona === assignment.persona) assignment.atOdds = known.atOdds;
      else if (assignment.persona !== null && assignment.tuples > 0) unknown.add(place);
    }
    if (unknown.size === 0) return;
    this.visitPosteriors(weighed, (posterior, place) => {
      if (!unknown.has(place)) return;
      const assignment = assignments.get(place)!;
      assignment.atOdds = oddTuples(posterior, assignment.persona!);
      weighed.odd[place] = { persona: assignment.persona, atOdds: assignment.atOdds };
    });
  }

  private visitPosteriors(
    { document, digest }: ReadDocument,
    visit: (posterior: Posterior, place: number) => void,
  ): void {
    const { sampler } = this;
    const sampled = this.sample.blockOf(document.key);
    const block = sampled ?? sampler.store(bagsOf(document, document.read()));
    const places = sampledPlaces(digest);
    sampler.weigh(block, (posterior, index) => visit(posterior, places[index]!));
    if (sampled === undefined) sampler.remove(block);
  }
}
