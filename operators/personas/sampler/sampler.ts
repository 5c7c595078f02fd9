import type { Bags, BagTuple } from "./bags.js";
import { type Block, Blocks, NO_PERSONA, packTuple, roleOf, wordOf } from "./blocks.js";
import { KernelInstance } from "./kernel-instance.js";
import { personaLimits, type PersonaModel, type Priors, ROLES, type Shape, type Tables, total } from "./model.js";
import { Vocabulary } from "./vocabulary.js";

const FIRST_PRIORS: Priors = { alpha: 1, gamma: 0.05, nu: [0.1, 0.1, 0.1] };

export interface SamplerOptions {
  shape: Shape;
  seed: number;
  /** Counts that are added to those of the documents, and weights that the regression shrinks towards. */
  starter?: PersonaModel;
  /** Where to resume. Its tables stand in for the documents' counts until `recount`. */
  resume?: PersonaModel;
}

/** An appearance against the tables without its own counts, with its topics summed out. The views are soon reused. */
export interface Posterior {
  tuples: BagTuple[];
  probabilities: Float32Array;
  /** In bits, how much less likely one of the tuples is under a persona than under the average one. */
  surprise(tuple: number, persona: number): number;
  logEvidence: number;
}

/** The state of the collapsed Gibbs sampler, for batch and stream alike: documents come and go between sweeps. */
export class Sampler {
  readonly kernel: KernelInstance;
  readonly blocks: Blocks;
  readonly words: Vocabulary;
  readonly features: Vocabulary;
  starter: PersonaModel | undefined;
  /** The documents that are in the counts. */
  readonly counted = new Set<Block>();
  private readonly starterTuples: number;
  private currentPriors: Priors;

  constructor(module: WebAssembly.Module, { shape, seed, starter, resume = starter }: SamplerOptions) {
    const kernel = (this.kernel = new KernelInstance(module, shape, seed));
    const clearWord = (row: number) =>
      kernel.tables.words.fill(0, row * kernel.stride.word, (row + 1) * kernel.stride.word);
    this.blocks = new Blocks(kernel);
    this.starter = starter;
    this.starterTuples = starter ? total(starter.tables.words) : 0;
    this.words = new Vocabulary(resume?.words ?? [], starter?.words.length ?? 0, clearWord);
    this.features = new Vocabulary(resume?.features ?? [], starter?.features.length ?? 0, kernel.call.clearFeature);
    this.currentPriors = resume?.priors ?? FIRST_PRIORS;
    this.followVocabulary();
    if (resume) this.load(resume.tables);
  }

  get priors(): Priors {
    return this.currentPriors;
  }

  set priors(priors: Priors) {
    this.currentPriors = priors;
    this.followVocabulary();
  }

  /** Keeps a document without counting it yet. */
  store({ inScript, bags }: Bags): Block {
    const appearances = bags.map((bag) => {
      const kept = bag.tuples
        .filter(({ word }) => this.words.size < personaLimits.words || this.words.has(word))
        .map(({ role, word, sentence }) => ({
          tuple: packTuple(this.words.acquire(word), ROLES.indexOf(role), inScript),
          sentence,
        }));
      // The topic step needs the tuples of one word to lie together.
      kept.sort((one, other) => one.tuple - other.tuple);
      return {
        persona: NO_PERSONA,
        features: bag.features.map((feature) => this.features.acquire(feature)),
        tuples: kept.map(({ tuple }) => tuple),
        sentences: kept.map(({ sentence }) => sentence),
      };
    });
    this.followVocabulary();
    for (const { features } of appearances) this.noteUses(features);
    return this.blocks.write(appearances);
  }

  /** The tuples in the counts, apart from the starter's. */
  get countedTuples(): number {
    const { call, stride } = this.kernel;
    return total(this.kernel.floatsAt(call.topicTotals.value, stride.word)) - this.starterTuples;
  }

  /** Draws a stored document's personas and topics against the present counts, and adds it to them. */
  count(block: Block): void {
    this.kernel.call.drawDocument(block, true);
    this.counted.add(block);
  }

  remove(block: Block): void {
    if (this.counted.delete(block)) this.kernel.call.countDocument(block, -1);
    for (const { features, tuples } of this.blocks.read(block)) {
      for (const tuple of tuples) this.words.release(wordOf(tuple));
      for (const feature of features) this.features.release(feature);
      this.noteUses(features);
    }
    this.blocks.free(block);
    this.followVocabulary();
  }

  /** Puts other tables in place of the counts. `recount` or `countOnly` must follow before any document is counted. */
  load(tables: Tables): void {
    this.kernel.setCounts(tables);
    this.kernel.tables.features.set(tables.features);
    this.noteUses(this.features.names.keys());
  }

  /** Draws a document's topics, and personas where it has none, from the loaded tables, without counting it. */
  draw(block: Block): void {
    this.kernel.call.drawDocument(block, false);
  }

  /** Draws these documents, and then counts just them. */
  recount(blocks: readonly Block[]): void {
    for (const block of blocks) this.draw(block);
    this.countOnly(blocks);
  }

  /** Puts the counts of documents that have been drawn in place of the loaded tables. */
  countOnly(blocks: readonly Block[]): void {
    this.words.prune();
    this.features.prune();
    this.followVocabulary();
    this.kernel.setCounts(this.starter?.tables);
    this.counted.clear();
    for (const block of blocks) {
      this.kernel.call.countDocument(block, 1);
      this.counted.add(block);
    }
  }

  weigh<Result>(block: Block, use: (posterior: Posterior, index: number) => Result): Result[] {
    const { call, shape } = this.kernel;
    const probabilities = this.kernel.floatsAt(call.posterior.value, shape.personas);
    return this.blocks.read(block).map(({ address, tuples, sentences }, index) => {
      call.weighWithoutOwnCounts(block, address, this.counted.has(block));
      return use(
        {
          tuples: this.tuplesOf(tuples, sentences),
          probabilities,
          surprise: call.surprise,
          logEvidence: call.logEvidence(),
        },
        index,
      );
    });
  }

  private tuplesOf(tuples: Int32Array, sentences: Int32Array): BagTuple[] {
    return Array.from(tuples, (tuple, index) => ({
      role: ROLES[roleOf(tuple)]!,
      word: this.words.names[wordOf(tuple)]!,
      sentence: sentences[index]!,
    }));
  }

  private followVocabulary(): void {
    this.kernel.reserve(this.words.names.length, this.features.names.length);
    this.kernel.setPriors(this.currentPriors, this.words.size);
  }

  private noteUses(rows: Iterable<number>): void {
    const { stride } = this.kernel;
    const { features } = this.kernel.tables;
    for (const row of rows) features[row * stride.feature + stride.featureUses] = this.features.uses[row]!;
  }
}
