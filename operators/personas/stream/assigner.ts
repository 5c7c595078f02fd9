import type { Assignment, Character } from "../../../schemas/records.js";
import type { ResolvedDocument, ResolvedScope } from "../../archive/resolved-scope.js";
import type { StateStore } from "../../stream/state-store.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import { assignmentOf } from "../outputs/assignments.js";
import { characterOf } from "../outputs/characters.js";
import { hasMoved, oddTuples, sharesByTuples } from "../outputs/persona-estimate.js";
import type { Lean } from "../sampler/blocks.js";
import { bagsOf } from "../sampler/document-bags.js";
import { Perplexity } from "../sampler/perplexity.js";
import type { Posterior, Sampler } from "../sampler/sampler.js";
import { leanOf } from "../story/leans.js";
import type { PersonaClassifier } from "../story/persona-classifier.js";
import { type ReadDocument, storiesOf, type Story } from "../story/stories.js";
import { Digests, type DocumentDigest } from "./digests.js";
import { Sample } from "./sample.js";

/** What a scope's records should be, apart from the personas' names. */
export interface ScopeAnswer {
  /** For each of its documents, in the order of its parts. */
  assignments: Assignment[][];
  characters: Character[];
  stories: Story[];
  /** The tuples that the sampler had not weighed before. */
  newTuples: number;
}

export interface Assigning {
  classifier: PersonaClassifier;
  modelVersion: number;
  /** What was published of a document by this model or an earlier version of it. */
  published(key: string): Assignment[];
  /** Whether documents are weighed again although they have not changed. */
  review: boolean;
}

interface WeighedDocument extends ReadDocument {
  digest: DocumentDigest;
  /** For each part, the published assignment if its tuples' shares still stand. */
  standing: Array<Assignment | undefined>;
  isNew: boolean;
}

const sampledPlaces = ({ sampled }: DocumentDigest) => [...sampled.keys()].filter((place) => sampled[place]! > 0);

/** Works out a scope's records from its documents' digests and the sampler's counts. */
export class Assigner {
  readonly sample: Sample;
  readonly digests: Digests;
  /** Of the appearances weighed since it was last replaced. */
  perplexity = new Perplexity();

  constructor(
    private readonly sampler: Sampler,
    encoder: CharacterEncoder,
    store: StateStore,
  ) {
    this.sample = new Sample(sampler, store);
    this.digests = new Digests(encoder, this.sample, store);
  }

  /** Puts a scope in the sample, uncounted. Its stories are by all but the sampler, which may know nothing yet. */
  prepare(scope: ResolvedScope, classifier: PersonaClassifier): Story[] {
    const documents = scope.documents.map((document) => ({
      document,
      digest: this.digests.of(document),
      byTuples: [],
    }));
    const stories = storiesOf(scope, documents, classifier);
    this.lean(documents, stories);
    return stories;
  }

  assign(scope: ResolvedScope, assigning: Assigning): ScopeAnswer {
    const documents = scope.documents.map((document) => this.weigh(document, assigning));
    const stories = storiesOf(scope, documents, assigning.classifier);
    const byDocument = new Map(documents.map(({ document }) => [document, [] as Assignment[]]));
    const characters = stories.map((story) => {
      const assignments = story.entries.map((entry) => {
        const tuples = (entry.digest as DocumentDigest).sampled[entry.place]!;
        const assignment = { ...assignmentOf(story, entry), tuples, modelVersion: assigning.modelVersion };
        return (byDocument.get(entry.document)![entry.place] = assignment);
      });
      return characterOf(scope, story, assignments);
    });
    for (const weighed of documents) this.addOddTuples(weighed, byDocument.get(weighed.document)!);
    this.lean(documents, stories);
    const newTuples = documents.reduce((sum, { isNew, digest }) => sum + (isNew ? digest.tuples : 0), 0);
    return { assignments: [...byDocument.values()], characters, stories, newTuples };
  }

  private weigh(document: ResolvedDocument, { classifier, published, review }: Assigning): WeighedDocument {
    const digest = this.digests.of(document);
    const byName = new Map(published(document.key).map((each) => [each.character, each]));
    const standing = document.parts.map(({ names }, place) => {
      const former = byName.get(names[0]);
      const stands = former?.revision === document.revision && former.tuples === digest.sampled[place];
      return stands && former.byTuples.length > 0 ? former : undefined;
    });
    const byTuples = standing.map((former) => former?.byTuples ?? []);
    const isNew = sampledPlaces(digest).some((place) => !standing[place]);
    if (isNew || review) {
      this.visitPosteriors(document, digest, (posterior, place) => {
        this.perplexity.add(posterior);
        const probabilities = classifier.withoutSpares(posterior.probabilities);
        if (standing[place] && !hasMoved(byTuples[place]!, probabilities)) return;
        standing[place] = undefined;
        byTuples[place] = sharesByTuples(probabilities);
      });
    }
    return { document, digest, byTuples, standing, isNew };
  }

  private addOddTuples({ document, digest, standing }: WeighedDocument, assignments: Assignment[]): void {
    const unknown = new Set<number>();
    assignments.forEach((assignment, place) => {
      if (standing[place]?.persona === assignment.persona) assignment.atOdds = standing[place].atOdds;
      else if (assignment.persona !== null && assignment.tuples > 0) unknown.add(place);
    });
    if (unknown.size === 0) return;
    this.visitPosteriors(document, digest, (posterior, place) => {
      if (unknown.has(place)) assignments[place]!.atOdds = oddTuples(posterior, assignments[place]!.persona!);
    });
  }

  private visitPosteriors(
    document: ResolvedDocument,
    digest: DocumentDigest,
    visit: (posterior: Posterior, place: number) => void,
  ): void {
    const { sampler } = this;
    const sampled = this.sample.blockOf(document.key);
    const block = sampled ?? sampler.store(bagsOf(document, document.read()));
    const places = sampledPlaces(digest);
    sampler.weigh(block, (posterior, index) => visit(posterior, places[index]!));
    if (sampled === undefined) sampler.remove(block);
  }

  private lean(documents: Array<{ document: ResolvedDocument; digest: DocumentDigest }>, stories: Story[]): void {
    const leans = new Map(documents.map(({ document }) => [document, [] as Lean[]]));
    for (const story of stories) {
      for (const entry of story.entries) leans.get(entry.document)![entry.place] = leanOf(story, entry);
    }
    for (const { document, digest } of documents) {
      this.sample.setLeans(
        document.key,
        sampledPlaces(digest).map((place) => leans.get(document)![place]!),
      );
    }
  }
}
