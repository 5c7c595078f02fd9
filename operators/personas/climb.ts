import { type Block, Blocks, wordOf } from "./blocks.js";
import { sampleAlpha } from "./hyperparameters.js";
import { KernelInstance } from "./kernel-instance.js";
import { matchPersonas, renumber } from "./match.js";
import type { Priors, Tables } from "./model.js";
import type { Sampler } from "./sampler.js";

/** A larger archive is sampled, which bounds the time and memory of a climb. */
const MAX_DOCUMENTS = 40_000;
/** EM counts a tuple's own share for it, which a rare word would use to pin its speaker down. So it sees these only. */
const FREQUENT_WORDS = Number(process.env.FREQ ?? 3000);
const ROUNDS_PER_ALPHA = 10;

export interface Summit {
  tables: Tables;
  priors: Priors;
}

/** EM with the topics summed out, on a copy of a sampler's documents, so that the sampler can go on serving. */
export class Climb {
  private readonly kernel: KernelInstance;
  private readonly blocks: Blocks;
  private readonly documents: Block[] = [];
  private readonly words: number;
  private readonly formerPersonas: number[] | undefined;
  private priors: Priors;
  private rounds = 0;

  constructor(
    private readonly sampler: Sampler,
    documents: readonly Block[],
    afresh: boolean,
  ) {
    const { module, shape, call, stride, tables } = sampler.kernel;
    this.kernel = new KernelInstance(module, shape, call.uniform() * 2 ** 23);
    this.kernel.reserve(tables.words.length / stride.word, tables.features.length / stride.feature);
    this.blocks = new Blocks(this.kernel);
    for (const block of documents) {
      const kept = call.uniform() * documents.length < MAX_DOCUMENTS;
      if (kept) this.documents.push(this.blocks.write(sampler.blocks.read(block)));
    }
    this.words = Math.min(sampler.words.size, FREQUENT_WORDS);
    this.priors = afresh ? { ...sampler.priors, alpha: 1 } : sampler.priors;
    this.kernel.setPriors(this.priors, this.words);
    const frequent = this.addTerms();
    this.kernel.setCounts(tables);
    this.kernel.tables.features.set(tables.features);
    this.formerPersonas = afresh ? this.personas() : undefined;
    if (afresh) this.scatter(frequent);
  }

  round(): void {
    const { call, shape } = this.kernel;
    call.beginExpectation();
    for (const document of this.documents)
      call.expect(document, !this.formerPersonas || this.rounds >= Number(process.env.WARM ?? 50));
    call.maximise();
    this.addStarter();
    call.deriveTotals();
    if (++this.rounds % ROUNDS_PER_ALPHA === 0 && shape.model === "dirichlet") {
      const casts = this.documents.map((document) => this.blocks.personas(document));
      this.priors = { ...this.priors, alpha: sampleAlpha(casts, shape.personas, this.priors.alpha, call.uniform) };
      this.kernel.setPriors(this.priors, this.words);
    }
  }

  /** After a fresh start, each persona takes the id of the former one that it shares most appearances with. */
  summit(): Summit {
    const { formerPersonas, priors } = this;
    const { shape, tables } = this.kernel;
    if (!formerPersonas) return { tables, priors };
    const pairs = this.personas().map((persona, index) => [persona, formerPersonas[index]!] as const);
    return { tables: renumber(shape, tables, matchPersonas(shape.personas, pairs)), priors };
  }

  private personas(): number[] {
    return this.documents.flatMap((document) => this.blocks.personas(document));
  }

  private addTerms(): Set<number> {
    const { uses } = this.sampler.words;
    const byUse = [...uses.keys()].sort((one, other) => uses[other]! - uses[one]!);
    const frequent = new Set(byUse.slice(0, FREQUENT_WORDS));
    const terms = new Set<number>();
    for (const document of this.documents) {
      for (const { tuples } of this.blocks.read(document)) for (const tuple of tuples) terms.add(tuple & ~0xff);
    }
    const kept = [...terms].filter((term) => frequent.has(wordOf(term)));
    this.kernel.call.reserveTerms(kept.length);
    for (const term of kept) this.kernel.call.addTerm(term);
    return frequent;
  }

  /** Forgets what was learned, for random tables. */
  private scatter(frequent: Set<number>): void {
    const { call, shape, stride } = this.kernel;
    const noise = (power: number) => (-Math.log(1 - call.uniform())) ** power;
    this.kernel.setCounts();
    const { words, personas, features } = this.kernel.tables;
    for (const word of frequent) {
      const mean = this.sampler.words.uses[word]! / shape.topics;
      for (let topic = 0; topic < shape.topics; topic++)
        words[word * stride.word + topic] = mean * noise(Number(process.env.WN ?? 1));
    }
    for (let role = 0; role < 3; role++) {
      for (let persona = 0; persona < shape.personas; persona++) {
        for (let topic = 0; topic < shape.topics; topic++) {
          personas[role * stride.role + persona * stride.topicLanes + topic] = process.env.DIAG
            ? persona % shape.topics === topic
              ? 100 * Number(process.env.DIAG)
              : 100 / shape.topics
            : 100 * noise(Number(process.env.PN ?? 2));
        }
      }
    }
    for (let row = 0; row < features.length; row += stride.feature) features.fill(0, row, row + shape.personas);
    for (const document of this.documents) this.blocks.setPersonas(document, []);
    call.deriveTotals();
  }

  private addStarter(): void {
    const { starter } = this.sampler;
    if (!starter) return;
    for (const name of ["words", "personas"] as const) {
      const [table, counts] = [this.kernel.tables[name], starter.tables[name]];
      for (let cell = 0; cell < counts.length; cell++) table[cell]! += counts[cell]!;
    }
  }
}
