import { isGenre } from "../sampler/bags.js";
import { type Block, Blocks, wordOf } from "../sampler/blocks.js";
import { sampleAlpha } from "../sampler/hyperparameters.js";
import { KernelInstance } from "../sampler/kernel-instance.js";
import { matchPersonas, renumber } from "./match.js";
import { type Priors, ROLES, type Tables, topicCounts } from "../sampler/model.js";
import type { Sampler } from "../sampler/sampler.js";

/** A larger archive is sampled, which bounds the time and memory of a run. */
const MAX_DOCUMENTS = 40_000;
/** EM counts a tuple's own share for it, which a rare word would use to pin its speaker down. So it sees these only. */
const FREQUENT_WORDS = 3000;
const ROUNDS_PER_ALPHA = 10;
/** Genres predict words so well that, let in from the start, they make each persona a genre and not a part in it. */
const ROUNDS_WITHOUT_GENRES = 50;

/** EM from a random start with the topics summed out, on a copy of a sampler's documents, so that the sampler can go on serving. */
export class EmRun {
  private readonly kernel: KernelInstance;
  private readonly blocks: Blocks;
  private readonly documents: Block[] = [];
  private readonly words: Set<number>;
  private readonly formerPersonas: number[];
  private readonly heldGenres: number[] = [];
  private priors: Priors;
  rounds = 0;
  /** At the start of the last round. */
  logLikelihood = -Infinity;

  constructor(
    private readonly sampler: Sampler,
    documents: readonly Block[],
  ) {
    const { module, shape, call, stride, tables } = sampler.kernel;
    const { uses } = sampler.words;
    this.kernel = new KernelInstance(module, shape, call.uniform() * 2 ** 23);
    this.kernel.reserve(tables.words.length / stride.word, tables.features.length / stride.feature);
    this.blocks = new Blocks(this.kernel);
    for (const block of documents) {
      const kept = call.uniform() * documents.length < MAX_DOCUMENTS;
      if (kept) this.documents.push(this.blocks.write(sampler.blocks.read(block)));
    }
    this.words = new Set([...uses.keys()].sort((one, other) => uses[other]! - uses[one]!).slice(0, FREQUENT_WORDS));
    this.priors = { ...sampler.priors, alpha: 1 };
    this.kernel.setPriors(this.priors, this.words.size);
    this.addTerms();
    this.kernel.tables.features.set(tables.features);
    this.formerPersonas = this.personas();
    this.scatter();
  }

  round(): void {
    const { call, shape } = this.kernel;
    if (this.rounds === ROUNDS_WITHOUT_GENRES) this.holdGenres(false);
    call.beginExpectation();
    this.logLikelihood = this.documents.reduce((sum, document) => sum + call.expect(document), 0);
    call.maximise();
    call.deriveTotals();
    if (++this.rounds % ROUNDS_PER_ALPHA === 0 && shape.model === "dirichlet") {
      const casts = this.documents.map((document) => this.blocks.personas(document));
      this.priors = { ...this.priors, alpha: sampleAlpha(casts, shape.personas, this.priors.alpha, call.uniform) };
      this.kernel.setPriors(this.priors, this.words.size);
    }
  }

  /** Each persona takes the id of the former one that it shares most appearances with. */
  result(): { tables: Tables; priors: Priors } {
    const { formerPersonas, priors } = this;
    const { shape, tables } = this.kernel;
    this.holdGenres(false);
    const pairs = this.personas().map((persona, index) => [persona, formerPersonas[index]!] as const);
    return { tables: renumber(shape, tables, matchPersonas(shape.personas, pairs)), priors };
  }

  private personas(): number[] {
    return this.documents.flatMap((document) => this.blocks.personas(document));
  }

  private addTerms(): void {
    const terms = new Set<number>();
    for (const document of this.documents) {
      for (const { tuples } of this.blocks.read(document)) for (const tuple of tuples) terms.add(tuple & ~0xff);
    }
    const frequent = [...terms].filter((term) => this.words.has(wordOf(term)));
    this.kernel.call.reserveTerms(frequent.length);
    for (const term of frequent) this.kernel.call.addTerm(term);
  }

  /** Random topics, with half of each persona's weight on topics of its own. From even weights EM ends far lower. */
  private scatter(): void {
    const { call, shape, stride, tables } = this.kernel;
    const noise = () => -Math.log(1 - call.uniform());
    for (const word of this.words) {
      const mean = this.sampler.words.uses[word]! / shape.topics;
      for (let topic = 0; topic < shape.topics; topic++) tables.words[word * stride.word + topic] = mean * noise();
    }
    for (const role of ROLES.keys()) {
      for (let persona = 0; persona < shape.personas; persona++) {
        const counts = topicCounts(this.kernel, role, persona);
        const isOwn = (topic: number) => topic % shape.personas === persona % shape.topics;
        counts.set(counts.map((_, topic) => noise() + (isOwn(topic) ? Math.min(shape.personas, shape.topics) : 0)));
      }
    }
    call.deriveTotals();
    this.sampler.features.names.forEach((name, row) => {
      call.clearFeature(row);
      if (isGenre(name)) this.heldGenres.push(row);
    });
    this.holdGenres(true);
    for (const document of this.documents) this.blocks.clearPersonas(document);
  }

  /** With boundless evidence behind them, their weights stay at zero. */
  private holdGenres(held: boolean): void {
    const { stride, tables } = this.kernel;
    for (const row of this.heldGenres) tables.features[row * stride.feature + stride.anchorUses] = held ? 1e12 : 0;
  }
}
