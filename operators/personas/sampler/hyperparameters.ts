import { tally } from "../../lists.js";
import { type Priors, ROLES, topicCounts } from "./model.js";
import type { Sampler } from "./sampler.js";

/** The prior is uniform on the logarithm between these. The least keeps the kernel's products within f32. */
const LEAST = 1e-3;
const GREATEST = 100;

/** Stirling's series, after raising a small argument by Γ(x + 1) = x·Γ(x). */
export function logGamma(x: number): number {
  let product = 1;
  for (; x < 8; x++) product *= x;
  const series = (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x;
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series - Math.log(product);
}

/** Rows of counts under one symmetric Dirichlet prior. Only how often each count and each row total occurs matters. */
export class CountRows {
  private readonly cells = new Map<number, number>();
  private readonly totals = new Map<number, number>();

  constructor(private readonly columns: number) {}

  add(row: Iterable<number>): void {
    let total = 0;
    for (const count of row) {
      if (count > 0) this.cells.set(count, (this.cells.get(count) ?? 0) + 1);
      total += count;
    }
    if (total > 0) this.totals.set(total, (this.totals.get(total) ?? 0) + 1);
  }

  /** Σ_rows log Γ(D·a) / Γ(N + D·a) · Π_cells Γ(n + a) / Γ(a) */
  logLikelihood(prior: number): number {
    const rising = (occurrences: Map<number, number>, from: number) => {
      const base = logGamma(from);
      let sum = 0;
      for (const [count, times] of occurrences) sum += times * (logGamma(from + count) - base);
      return sum;
    };
    return rising(this.cells, prior) - rising(this.totals, this.columns * prior);
  }

  /** One step of Neal's slice sampler on the prior's logarithm, shrinking from the whole of its range. */
  samplePrior(present: number, uniform: () => number): number {
    if (this.totals.size === 0) return present;
    const height = this.logLikelihood(present) + Math.log(uniform());
    let [low, high] = [Math.log(LEAST), Math.log(GREATEST)];
    while (high - low > 1e-9) {
      const proposal = low + uniform() * (high - low);
      if (this.logLikelihood(Math.exp(proposal)) > height) return Math.exp(proposal);
      if (proposal < Math.log(present)) low = proposal;
      else high = proposal;
    }
    return present;
  }
}

/** `casts` holds the personas of each document's appearances. */
export function sampleAlpha(casts: Iterable<number[]>, personas: number, present: number, uniform: () => number) {
  const rows = new CountRows(personas);
  for (const cast of casts) rows.add(tally(cast).values());
  return rows.samplePrior(present, uniform);
}

export function samplePriors({ kernel, blocks, counted, words, priors }: Sampler): Priors {
  const { shape, stride, tables, call } = kernel;
  const columns = Array.from({ length: stride.word }, (): number[] => []);
  const wordCells = tables.words;
  for (let cell = 0; cell < wordCells.length; cell++) {
    if (wordCells[cell]! > 0) columns[cell % stride.word]!.push(wordCells[cell]!);
  }
  const topicRows = new CountRows(words.size);
  for (const column of columns) topicRows.add(column);

  const nu = ROLES.map((_, role) => {
    const rows = new CountRows(shape.topics);
    for (let persona = 0; persona < shape.personas; persona++) rows.add(topicCounts(kernel, role, persona));
    return rows.samplePrior(priors.nu[role]!, call.uniform);
  });
  const casts = shape.model === "dirichlet" ? Array.from(counted, (block) => blocks.personas(block)) : [];
  return {
    alpha: sampleAlpha(casts, shape.personas, priors.alpha, call.uniform),
    gamma: topicRows.samplePrior(priors.gamma, call.uniform),
    nu,
  };
}
