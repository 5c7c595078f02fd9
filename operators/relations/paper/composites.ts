import type { RelationEmbedding } from "../../../schemas/records.js";
import { inverseKey, pairKey } from "../pairs/pair-keys.js";
import { mean } from "../pairs/vectors.js";
import type { Trainer } from "../training/trainer.js";
import { type Bigram, exampleOf, sampleOf } from "./dialogue.js";

/** How many bigrams, at most, a composite is the mean of. */
export const SAMPLE_SIZE = { series: 256, episode: 32 };
const MAX_KEPT_BYTES = 64 << 20;

/** The paper's vector of a pair, which is the mean of its bigrams' vectors, by one checkpoint. */
export class Composites {
  /** A new episode changes few of the bigrams in a pair's sample, so the others need not be embedded again. */
  private kept = new WeakMap<Bigram, Float32Array>();
  private keptBytes = 0;

  constructor(
    private readonly trainer: Trainer,
    private readonly checkpoint: string,
    /** By `pairKey`. */
    private readonly dialogueIn: (scope: string) => ReadonlyMap<string, Bigram[]>,
  ) {}

  /** A direction without bigrams takes its inverse's vector, negated. A pair that never talks has none. */
  async embed(records: RelationEmbedding[]): Promise<void> {
    const samples = records.map((record) => {
      const own = this.sampleFor(record, pairKey(record));
      return own.length > 0
        ? { sample: own, sign: 1 }
        : { sample: this.sampleFor(record, inverseKey(record)), sign: -1 };
    });
    await this.embedBigrams([...new Set(samples.flatMap(({ sample }) => sample))]);
    samples.forEach(({ sample, sign }, index) => {
      records[index]!.vector = Array.from(
        mean(sample.map((bigram) => this.kept.get(bigram)!)),
        (value) => sign * value,
      );
    });
  }

  private sampleFor({ series, document }: RelationEmbedding, key: string): Bigram[] {
    const all = this.dialogueIn(series).get(key) ?? [];
    if (document === null) return sampleOf(all, SAMPLE_SIZE.series);
    return sampleOf(
      all.filter((bigram) => bigram.document === document),
      SAMPLE_SIZE.episode,
    );
  }

  private async embedBigrams(bigrams: Bigram[]): Promise<void> {
    if (this.keptBytes > MAX_KEPT_BYTES) [this.kept, this.keptBytes] = [new WeakMap(), 0];
    const missing = bigrams.filter((bigram) => !this.kept.has(bigram));
    if (missing.length === 0) return;
    const embed = () => this.trainer.embed(this.checkpoint, missing.map(exampleOf));
    // A trainer that has crashed starts again when it is next called.
    const vectors = await embed().catch(embed);
    missing.forEach((bigram, index) => this.kept.set(bigram, vectors[index]!));
    this.keptBytes += missing.length * vectors[0]!.byteLength;
  }
}
