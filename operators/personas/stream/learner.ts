import { isDeepStrictEqual } from "node:util";
import type { RefitProgress } from "../../../schemas/records.js";
import type { Archive, ChangedScope } from "../../archive/archive.js";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import { total } from "../../lists.js";
import type { StateStore } from "../../stream/state-store.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import { rollingSweep } from "../fitting/fit.js";
import { matchPersonas, renumberStarter } from "../fitting/match.js";
import type { PersonaOutputs, PersonaUpdate, ScopeUpdate } from "../outputs/outputs.js";
import type { CorrectedCharacter } from "../sampler/model.js";
import { Perplexity } from "../sampler/perplexity.js";
import { Sampler } from "../sampler/sampler.js";
import { snapshotOf } from "../sampler/snapshot.js";
import { FORMAT } from "../sampler/stored-model.js";
import { PersonaClassifier } from "../story/persona-classifier.js";
import { stretchAt } from "../story/stories.js";
import { AnswerQueue } from "./answer-queue.js";
import { Assigner } from "./assigner.js";
import { CorrectedCharacters } from "./corrected-characters.js";
import type { InitialModel } from "./initial-model.js";

export interface LearnerPorts {
  kernel: WebAssembly.Module;
  encoder: CharacterEncoder;
  store: StateStore;
}

/** Keeps the sampler's counts in step with the archive, and says what each scope's records should be. */
export class Learner {
  readonly sampler: Sampler;
  readonly assigner: Assigner;
  readonly answers: AnswerQueue;
  private isRecovered = false;
  private readonly corrected: CorrectedCharacters;
  private readonly older: Iterator<void>;
  private classifier: PersonaClassifier;
  private version: number;

  constructor(
    private readonly initial: InitialModel,
    seed: number,
    private readonly published: PersonaOutputs["assignments"],
    readonly refit: RefitProgress,
    private readonly ports: LearnerPorts,
  ) {
    this.sampler = new Sampler(ports.kernel, { ...initial, seed });
    this.assigner = new Assigner(this.sampler, ports.encoder, ports.store);
    this.corrected = new CorrectedCharacters(ports.store);
    this.answers = new AnswerQueue(ports.store, (scope, review) => this.assign(scope, review));
    this.older = rollingSweep(this.sampler);
    this.classifier = this.classifierWith(initial.resume?.corrected ?? []);
    this.version = initial.lastVersion;
  }

  get totals() {
    return this.assigner.digests.totals;
  }

  get hasRecovered(): boolean {
    return this.isRecovered;
  }

  get hasNewCorrections(): boolean {
    return this.corrected.differFrom(this.classifier.corrected);
  }

  /** What must be done before the first answers. It pauses after each scope, since it may pass through them all. */
  *recover(archive: Archive): Generator<void> {
    this.answers.recover(archive);
    if (this.initial.isOutdated) this.refit.tuplesAtLastEm = 0;
    if (!this.initial.resume) yield* this.readArchive(archive);
    this.isRecovered = true;
  }

  /** New input, revisions, removals, casts and corrections all come down to this. The rest comes from `answers`. */
  follow(scope: ChangedScope): PersonaUpdate {
    for (const key of scope.removed) {
      this.assigner.digests.delete(key);
      this.refit.changedTuples += total(this.published.values(key), ({ tuples }) => tuples);
    }
    this.answers.add(scope);
    return { type: "removed", documents: scope.removed };
  }

  resampleOlder(documents: number): void {
    for (let step = 0; step < documents; step++) this.older.next();
  }

  /** Later records cite this version. */
  storeModel(): PersonaUpdate {
    const { sampler } = this;
    const corrected = this.corrected.current();
    // What is in hand was read with the classifier, and is of no use to another.
    if (!isDeepStrictEqual(corrected, this.classifier.corrected)) this.classifier = this.classifierWith(corrected);
    this.assigner.weigher.perplexity = new Perplexity();
    const stored = {
      format: FORMAT,
      version: ++this.version,
      firstVersion: this.initial.firstVersion,
      starter: sampler.starter,
    };
    return { type: "model", stored: { ...stored, model: { ...snapshotOf(sampler), corrected } } };
  }

  /** A document that is not yet counted is weighed and then counted. The others are weighed again only in a review. */
  private *assign(scope: ResolvedScope, review: boolean): Generator<ScopeUpdate | undefined> {
    const { assigner, classifier, initial } = this;
    const published = (key: string) =>
      this.published.values(key).filter(({ modelVersion }) => modelVersion >= initial.firstVersion);
    for (const answer of assigner.assign(scope, { classifier, modelVersion: this.version, published, review })) {
      for (const { document } of answer?.documents ?? []) assigner.sample.count(document.key);
      this.refit.changedTuples += answer?.newTuples ?? 0;
      if (answer?.stories) this.corrected.follow(scope.scope, answer.stories.corrected);
      yield answer && { type: "scope", scope, answer };
    }
  }

  private *readArchive(archive: Archive): Generator<void> {
    const { assigner, initial } = this;
    if (!assigner.digests.isEmpty) for (const scope of archive.scopes()) archive.touch(scope);
    if (initial.isOutdated && initial.starter) yield* this.adoptPublishedIds(archive);
    for (const scope of initial.starter ? [] : archive.scopes())
      yield this.corrected.follow(scope, assigner.prepare(archive.resolve(scope), this.classifier).corrected);
    yield* assigner.sample.recount();
  }

  private classifierWith(corrected: readonly CorrectedCharacter[]): PersonaClassifier {
    const { starter, kernel } = this.sampler;
    return new PersonaClassifier(this.ports.encoder, kernel.shape.personas, starter, corrected);
  }

  /** Gives each persona of a new starter the id of the published one that it shares most appearances with. */
  private *adoptPublishedIds(archive: Archive): Generator<void> {
    const { sampler } = this;
    const pairs: Array<[number, number]> = [];
    for (const scope of archive.scopes()) {
      for (const story of this.assigner.prepare(archive.resolve(scope), this.classifier).all.values()) {
        for (const entry of story.entries) {
          const former = this.published
            .values(entry.document.key)
            .find(({ character }) => character === entry.part.names[0]);
          const stretch = stretchAt(story, entry);
          if (stretch?.isClear) pairs.push([stretch.persona, former?.persona ?? -1]);
        }
      }
      yield;
    }
    sampler.starter = renumberStarter(sampler.starter!, matchPersonas(sampler.kernel.shape.personas, pairs));
    sampler.load(sampler.starter.tables);
    this.classifier = this.classifierWith([]);
  }
}
