import type { ResolvedDocument, ResolvedScope } from "../../archive/resolved-scope.js";
import { SeriesInHand } from "../../archive/series-in-hand.js";
import { groupBy, total } from "../../lists.js";
import type { StateStore } from "../../stream/state-store.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import type { DocumentAnswer, ScopeAnswer } from "../outputs/answer.js";
import { assignmentOf } from "../outputs/assignments.js";
import { characterOf } from "../outputs/characters.js";
import type { Sampler } from "../sampler/sampler.js";
import { CastStories } from "../story/cast-stories.js";
import { leanOf } from "../story/leans.js";
import type { PersonaClassifier } from "../story/persona-classifier.js";
import type { ReadDocument } from "../story/stories.js";
import { Digests, sampledPlaces } from "./digests.js";
import { Sample } from "./sample.js";
import { type WeighedDocument, Weigher, type Weighing } from "./weigher.js";

export interface Assigning extends Weighing {
  modelVersion: number;
}

interface Assigned {
  stories: CastStories;
  /** By key, each with the form in which it was last given. */
  documents: Map<string, { given: ResolvedDocument; weighed: WeighedDocument }>;
}

/** All that a document's assignments take from it. An alias that a regular gains is not part of that. */
const headingOf = ({ fingerprint, series, place, work, corrections, parts }: ResolvedDocument) =>
  JSON.stringify([
    [fingerprint, series, place, work, corrections],
    parts.map(({ character: { displayName, age, corrections: own } }) => [displayName, age, own]),
  ]);

/** Works out a scope's records from its documents' digests and the sampler's counts. */
export class Assigner {
  readonly sample: Sample;
  readonly digests: Digests;
  readonly weigher: Weigher;
  private readonly inHand = new SeriesInHand<Assigned>();

  constructor(sampler: Sampler, encoder: CharacterEncoder, store: StateStore) {
    this.sample = new Sample(sampler, store);
    this.digests = new Digests(encoder, this.sample, store);
    this.weigher = new Weigher(sampler, this.sample, this.digests);
  }

  /** Puts a scope in the sample, uncounted. Its stories are by all but the sampler, which may know nothing yet. */
  prepare(scope: ResolvedScope, classifier: PersonaClassifier): CastStories {
    const reads = scope.documents.map((document) => ({ document, digest: this.digests.of(document), byTuples: [] }));
    const stories = new CastStories(classifier);
    stories.update(scope, reads);
    for (const read of reads) this.lean(read, stories);
    return stories;
  }

  assign(scope: ResolvedScope, assigning: Assigning): ScopeAnswer {
    const { classifier, modelVersion, review } = assigning;
    const held = this.inHand.get(scope.scope);
    const former = held?.stories.classifier === classifier && !review ? held : undefined;
    const stories = former?.stories ?? new CastStories(classifier);
    const documents: Assigned["documents"] = new Map();
    const fresh = new Set<WeighedDocument>();
    const reads = scope.documents.map((given) => {
      const known = former?.documents.get(given.key);
      const stands = known && (known.given === given || headingOf(known.given) === headingOf(given));
      const weighed = stands ? known.weighed : this.weigher.weigh(given, assigning);
      if (!stands) fresh.add(weighed);
      documents.set(given.key, { given, weighed });
      return weighed;
    });
    const changed = stories.update(scope, reads);
    // A review passes through every series, and would push out those that are being added to.
    if (held || !review) this.inHand.keep(scope.scope, { stories, documents }, reads.length);

    const due = groupBy(
      changed.flatMap(({ story, due: entries }) => entries.map((entry) => ({ story, entry }))),
      ({ entry }) => entry.document,
    );
    const answers = reads
      .filter((read) => fresh.has(read) || due.has(read.document))
      .map((read): DocumentAnswer => {
        const parts = (due.get(read.document) ?? []).sort((one, other) => one.entry.place - other.entry.place);
        const assignments = new Map(
          parts.map(({ story, entry }) => [entry.place, assignmentOf(story, entry, modelVersion)]),
        );
        this.weigher.addOddTuples(read, assignments);
        this.lean(read, stories);
        return { document: read.document, assignments: [...assignments.values()], isWhole: fresh.has(read) };
      });
    return {
      documents: answers,
      characters: changed.map(({ story }) => characterOf(scope, story, modelVersion)),
      stories,
      newTuples: total([...fresh], ({ newTuples }) => newTuples),
    };
  }

  private lean(read: ReadDocument, stories: CastStories): void {
    const { key, parts } = read.document;
    if (!this.sample.has(key)) return;
    const entries = stories.entriesOf(read);
    const leans = sampledPlaces(read.digest).map((place) =>
      leanOf(stories.all.get(parts[place]!.character.name)!, entries[place]!),
    );
    this.sample.setLeans(key, leans);
  }
}
