import type { ResolvedDocument, ResolvedScope } from "../../archive/resolved-scope.js";
import { SeriesInHand } from "../../archive/series-in-hand.js";
import { total } from "../../lists.js";
import type { StateStore } from "../../stream/state-store.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import type { DocumentAnswer, ScopeAnswer } from "../outputs/answer.js";
import { assignmentOf } from "../outputs/assignments.js";
import { characterOf } from "../outputs/characters.js";
import type { Sampler } from "../sampler/sampler.js";
import { CastStories, type ChangedStory } from "../story/cast-stories.js";
import { leanOf } from "../story/leans.js";
import type { PersonaClassifier } from "../story/persona-classifier.js";
import type { ReadDocument } from "../story/stories.js";
import { type DueDocument, inParts } from "./answer-parts.js";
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
    Array.from(stories.update(scope, reads));
    for (const read of reads) this.lean(read, stories);
    return stories;
  }

  /** It pauses often, and gives the answer in parts. The archive must not change the scope until it has ended. */
  *assign(scope: ResolvedScope, assigning: Assigning): Generator<ScopeAnswer | undefined> {
    const { classifier, modelVersion, review } = assigning;
    const held = this.inHand.get(scope.scope);
    const former = held?.stories.classifier === classifier && !review ? held : undefined;
    const stories = former?.stories ?? new CastStories(classifier);
    const documents: Assigned["documents"] = new Map();
    const fresh = new Set<WeighedDocument>();
    for (const given of scope.documents) {
      const known = former?.documents.get(given.key);
      const stands = known && (known.given === given || headingOf(known.given) === headingOf(given));
      const weighed = stands ? known.weighed : this.weigher.weigh(given, assigning);
      documents.set(given.key, { given, weighed });
      if (stands) continue;
      fresh.add(weighed);
      yield;
    }
    const reads = Array.from(documents.values(), ({ weighed }) => weighed);
    const changed: ChangedStory[] = [];
    for (const story of stories.update(scope, reads)) {
      if (story) changed.push(story);
      yield;
    }
    const parts = inParts(reads, fresh, changed);
    for (const part of parts) {
      const isLast = part === parts.at(-1);
      // A review passes through every series, and would push out those that are being added to.
      if (isLast && (held || !review)) this.inHand.keep(scope.scope, { stories, documents }, reads.length);
      yield {
        documents: part.documents.map((due) => this.answer(due, stories, modelVersion)),
        characters: part.stories.map((story) => characterOf(scope, story, modelVersion)),
        newTuples: total(part.documents, ({ read, isWhole }) => (isWhole ? read.newTuples : 0)),
        stories: isLast ? stories : undefined,
      };
    }
  }

  /** For a scope of which nothing is published. */
  assignAtOnce(scope: ResolvedScope, classifier: PersonaClassifier, modelVersion: number) {
    const assigning = { classifier, modelVersion, published: () => [], review: false };
    const parts = [...this.assign(scope, assigning)].filter((part) => part !== undefined);
    return {
      documents: parts.flatMap(({ documents }) => documents),
      characters: parts.flatMap(({ characters }) => characters),
      stories: [...parts.at(-1)!.stories!.all.values()],
    };
  }

  private answer({ read, entries, isWhole }: DueDocument, stories: CastStories, modelVersion: number): DocumentAnswer {
    const assignments = new Map(
      entries.map(({ story, entry }) => [entry.place, assignmentOf(story, entry, modelVersion)]),
    );
    this.weigher.addOddTuples(read, assignments);
    this.lean(read, stories);
    return { document: read.document, assignments: [...assignments.values()], isWhole };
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
