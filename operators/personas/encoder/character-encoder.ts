import { dot } from "../../numbers.js";
import { TRAITS } from "../../../schemas/traits.js";
import { DictionReader } from "./diction.js";
import { addScaled, type CastEvidence, dampedCount, embeddingOf, type Evidence, pooled, scaled } from "./evidence.js";
import type { PartTerms, Passage } from "./part-terms.js";
import { TermTable } from "./term-table.js";
import type { EncoderWeights } from "./weights.js";

const floatsOf = (values: number[]) => Float32Array.from(values);

/** Reads characters with the shipped weights: a linear model of speech and of plots, fitted to rated characters. */
export class CharacterEncoder {
  readonly width: number;
  readonly diction: DictionReader;
  readonly personas: ReadonlyMap<string, { bias: number; weights: Float32Array }>;
  readonly manner: { axes: Float32Array[]; spread: number[] };
  private readonly vectorAxes: Float32Array[];
  private readonly speechMean: Float32Array;
  private readonly toneMean: Float32Array;
  private readonly speech: TermTable;
  private readonly tone: TermTable;
  private readonly plot: TermTable;
  private readonly context: TermTable;

  constructor(readonly weights: EncoderWeights) {
    this.speech = new TermTable(weights.speech);
    this.tone = new TermTable(weights.tone);
    this.plot = new TermTable(weights.plot);
    this.context = new TermTable(weights.context);
    this.personas = new Map(weights.personas.map((each) => [each.name, { ...each, weights: floatsOf(each.weights) }]));
    this.manner = { axes: weights.mannerAxes.map(floatsOf), spread: weights.mannerSpread };
    this.vectorAxes = weights.vectorAxes.map(floatsOf);
    this.speechMean = floatsOf(weights.speechMean);
    this.toneMean = floatsOf(weights.toneMean);
    this.diction = new DictionReader(weights);
    this.width = this.speech.width;
  }

  encodeScript(parts: readonly PartTerms[]): { parts: Evidence[]; cast: CastEvidence } {
    const { expected } = this.weights;
    const castCounts = new Map<number, number>();
    const evidence = parts.map(({ counts, size }): Evidence => {
      if (size === 0) return {};
      const vector = scaled(this.speechMean, -size);
      for (const [term, count] of counts) {
        const row = this.speech.rows.get(term);
        if (row === undefined) continue;
        const damped = dampedCount(count, expected[row]!);
        this.speech.addRow(vector, row, damped);
        castCounts.set(row, damped + (castCounts.get(row) ?? 0));
      }
      return { speech: { size, vector } };
    });
    const { speech } = evidence.reduce((sum, each) => pooled(sum, each), {});
    if (!speech) return { parts: evidence, cast: {} };
    const vector = scaled(this.toneMean, -speech.size);
    for (const [row, damped] of castCounts) this.tone.addRow(vector, row, damped);
    return { parts: evidence, cast: { speech, tone: { size: speech.size, vector } } };
  }

  encodeSummary({ counts, size, context }: PartTerms): Evidence {
    if (size === 0) return {};
    const sumOf = (table: TermTable, terms: Iterable<[string, number]>) => {
      const vector = new Float32Array(this.width);
      for (const [term, count] of terms) {
        const row = table.rows.get(term);
        if (row !== undefined) table.addRow(vector, row, Math.sqrt(count));
      }
      return vector;
    };
    const metadata = context.map((term): [string, number] => [term, 1]);
    return {
      plot: { size, vector: sumOf(this.plot, counts) },
      context: { size: 1, vector: sumOf(this.context, metadata) },
    };
  }

  /** What a line, or a sentence of a summary, adds to each trait. */
  traitsOfPassage({ terms }: Passage, inScript: boolean): Float32Array {
    const table = inScript ? this.speech : this.plot;
    const sum = new Float32Array(TRAITS.length);
    for (const term of new Set(terms)) {
      const row = table.rows.get(term);
      if (row !== undefined) table.addRow(sum, row, inScript ? dampedCount(1, this.weights.expected[row]!) : 1);
    }
    if (inScript) addScaled(sum, this.speechMean, -terms.length / 3);
    return sum;
  }

  embed(evidence: Evidence, cast: CastEvidence): Float32Array {
    return embeddingOf(evidence, cast, this.width);
  }

  /** In the order of `TRAITS`, each from −1 to 1. */
  traits(embedding: Float32Array): number[] {
    return this.weights.traitMeans.map((mean, trait) => Math.max(-1, Math.min(1, mean + embedding[trait]!)));
  }

  /** Of length 1. */
  vector(embedding: Float32Array): number[] {
    const vector = this.vectorAxes.map((axis) => dot(axis, embedding));
    const length = Math.hypot(...vector) || 1;
    return vector.map((value) => value / length);
  }
}
