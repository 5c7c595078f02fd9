import { personaLimits, type Priors, type Shape, type Strides, strides, type Tables } from "./model.js";

/** The L2 penalty on the regression's weights. */
const RIDGE = 1;
/** The share of a script's tuples that are taken to be mere dialogue. */
export const DIALOGUE_SHARE = 0.5;

type Address = number;

/** What `kernel/index.ts` exports. */
interface Exports {
  memory: WebAssembly.Memory;
  wordTable: { value: Address };
  personaTable: { value: Address };
  featureTable: { value: Address };
  posterior: { value: Address };
  topicTotals: { value: Address };
  configure(
    personas: number,
    topics: number,
    regression: boolean,
    ridge: number,
    dialogueShare: number,
    maxTuples: number,
    seed: number,
  ): void;
  allocate(bytes: number): Address;
  reserveWords(rows: number): void;
  reserveFeatures(rows: number): void;
  clearFeature(row: number): void;
  setAlpha(alpha: number): void;
  setSmoothing(words: number, gamma: number, ...nu: number[]): void;
  deriveTotals(): void;
  uniform(): number;
  countDocument(document: Address, step: 1 | -1): void;
  drawDocument(document: Address, counting: boolean): void;
  resample(document: Address, jumpRate: number, learning: boolean): void;
  resampleTopics(document: Address): void;
  weighWithoutOwnCounts(document: Address, appearance: Address, counted: boolean): void;
  logEvidence(): number;
  surprise(tuple: number, persona: number): number;
  reserveTerms(count: number): void;
  addTerm(tuple: number): void;
  beginExpectation(): void;
  expect(document: Address): number;
  maximise(): void;
}

/** One instance of the kernel, with its own tables and its own stream of random numbers. */
export class KernelInstance {
  readonly call: Exports;
  readonly stride: Strides;
  private floatView = new Float32Array(0);
  private intView = new Int32Array(0);
  private wordRows = 0;
  private featureRows = 0;

  constructor(
    readonly module: WebAssembly.Module,
    readonly shape: Shape,
    seed: number,
  ) {
    const { personas, topics, model } = shape;
    this.stride = strides(shape);
    this.call = new WebAssembly.Instance(module).exports as unknown as Exports;
    const maxTuples = personaLimits.tuplesPerAppearance;
    this.call.configure(personas, topics, model === "regression", RIDGE, DIALOGUE_SHARE, maxTuples, seed);
  }

  /** All of memory. Any allocation may grow it, which empties earlier views. */
  get ints(): Int32Array {
    if (this.intView.length === 0) this.intView = new Int32Array(this.call.memory.buffer);
    return this.intView;
  }

  floatsAt(address: Address, length: number): Float32Array {
    if (this.floatView.length === 0) this.floatView = new Float32Array(this.call.memory.buffer);
    return this.floatView.subarray(address >>> 2, (address >>> 2) + length);
  }

  /** Views of the live tables. */
  get tables(): Tables {
    return {
      words: this.floatsAt(this.call.wordTable.value, this.wordRows * this.stride.word),
      personas: this.floatsAt(this.call.personaTable.value, 3 * this.stride.role),
      features: this.floatsAt(this.call.featureTable.value, this.featureRows * this.stride.feature),
    };
  }

  reserve(words: number, features: number): void {
    const grown = (rows: number, needed: number) => Math.max(needed, Math.ceil(1.5 * rows));
    if (words > this.wordRows) this.call.reserveWords((this.wordRows = grown(this.wordRows, words)));
    if (features > this.featureRows) this.call.reserveFeatures((this.featureRows = grown(this.featureRows, features)));
  }

  setPriors({ alpha, gamma, nu }: Priors, words: number): void {
    this.call.setAlpha(alpha);
    this.call.setSmoothing(words, gamma, ...nu);
  }

  /** Replaces the counts, with zeros when none are given. The regression's weights stay. */
  setCounts(counts?: Pick<Tables, "words" | "personas">): void {
    const { words, personas } = this.tables;
    words.fill(0).set(counts?.words ?? []);
    personas.fill(0).set(counts?.personas ?? []);
    this.call.deriveTotals();
  }
}
