import type { RelationEmbedding } from "../../../schemas/records.js";
import { best, chunksOf } from "../../lists.js";
import { type Bigram, bigramsOf, exampleOf, exchangeOf, type Meeting, type PairDialogue, sampleOf } from "./pairs.js";
import type { Trainer } from "../training/trainer.js";
import { dot, mean } from "./vectors.js";

const unnamed = {
  subjectName: null,
  objectName: null,
  documentKind: null,
  kinds: [],
  warmth: null,
  interactions: 0,
  turningPoints: null,
  corrections: [],
};

/** How many bigrams, at most, a composite is the mean of. */
export const SAMPLE_SIZE = { series: 256, episode: 32 };
const EXCHANGES_SHOWN = 3;
const PAIRS_AT_ONCE = 64;
const MAX_KEPT_BYTES = 64 << 20;

/** Makes the records of one model version. */
export class Composer {
  /** A new episode changes few of the bigrams in a pair's sample, so the others need not be embedded again. */
  private kept = new WeakMap<Bigram, Float32Array>();
  private keptBytes = 0;

  constructor(
    private readonly trainer: Trainer,
    readonly checkpoint: string,
    readonly version: number,
  ) {}

  /** Whether a published record is what this model would make of the dialogue. */
  stands(record: RelationEmbedding | undefined, { fingerprint }: PairDialogue | Meeting): boolean {
    return record?.modelVersion === this.version && record.fingerprint === fingerprint;
  }

  async ofPairs(pairs: PairDialogue[]): Promise<RelationEmbedding[]> {
    const records: RelationEmbedding[] = [];
    for (const chunk of chunksOf(pairs, PAIRS_AT_ONCE)) {
      const samples = chunk.map((pair) => sampleOf(bigramsOf(pair), SAMPLE_SIZE.series));
      await this.embed(samples.flat());
      chunk.forEach((pair, index) => {
        const record = this.recordOf(pair, samples[index]!);
        const typical = best(samples[index]!, EXCHANGES_SHOWN, (bigram) => dot(this.kept.get(bigram)!, record.vector));
        records.push({ ...record, bigrams: pair.count, exchanges: typical.map(exchangeOf) });
      });
    }
    return records;
  }

  async ofMeetings(meetings: Meeting[]): Promise<RelationEmbedding[]> {
    const samples = meetings.map(({ bigrams }) => sampleOf(bigrams, SAMPLE_SIZE.episode));
    await this.embed(samples.flat());
    return meetings.map((meeting, index) => ({
      ...this.recordOf(meeting, samples[index]!),
      document: meeting.document,
      bigrams: meeting.bigrams.length,
    }));
  }

  private recordOf({ series, subject, object, fingerprint }: PairDialogue | Meeting, sample: Bigram[]) {
    const vector = Array.from(mean(sample.map((bigram) => this.kept.get(bigram)!)));
    const unset = { document: null, ...unnamed, archetype: null, drift: null, exchanges: [] };
    return { series, subject, object, vector, modelVersion: this.version, fingerprint, ...unset };
  }

  private async embed(bigrams: Bigram[]): Promise<void> {
    if (this.keptBytes > MAX_KEPT_BYTES) [this.kept, this.keptBytes] = [new WeakMap(), 0];
    const missing = bigrams.filter((bigram) => !this.kept.has(bigram));
    if (missing.length === 0) return;
    const vectors = await this.trainer.embed(this.checkpoint, missing.map(exampleOf));
    missing.forEach((bigram, index) => this.kept.set(bigram, vectors[index]!));
    this.keptBytes += missing.length * vectors[0]!.byteLength;
  }
}
