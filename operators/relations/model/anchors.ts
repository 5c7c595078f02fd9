import { crc32 } from "node:zlib";
import { keyOf } from "../../../schemas/keys.js";
import type { Pair } from "../../../schemas/records.js";
import { best, groupBy, total } from "../../lists.js";
import type { PairCount } from "../training/trainer.js";

const MAX_ANCHORS = 255;
/** A series' leads are anchors however the talk is shared, and so is anyone with this share of it. */
const LEADS = 8;
const MIN_SHARE = 0.005;
/** The id of the row that stands for everyone who is not an anchor. */
const ANYONE_ELSE = 0;

function mostTalkative(pairs: readonly PairCount[]): string[] {
  const parts = pairs.flatMap(({ series, subject, object, count }) =>
    [subject, object].map((name) => ({ series, key: keyOf(series, name), count })),
  );
  const candidates = [...groupBy(parts, ({ series }) => series).values()].flatMap((ofSeries) => {
    const enough = MIN_SHARE * total(ofSeries, ({ count }) => count);
    const characters = Array.from(
      groupBy(ofSeries, ({ key }) => key),
      ([key, own]) => ({ key, count: total(own, ({ count }) => count) }),
    );
    return best(characters, Infinity, ({ count }) => count).filter(
      ({ count }, rank) => rank < LEADS || count >= enough,
    );
  });
  return best(candidates, MAX_ANCHORS, ({ count }) => count).map(({ key }) => key);
}

/** The characters whose ways of speaking, and of being spoken to, a model knows. They are numbered from 0. */
export class Anchors {
  private readonly numbers: Map<string, number>;

  constructor(
    readonly keys: string[],
    /** How often each anchor speaks and is answered by each, in the archive. See `meetingShares`. */
    readonly shares: Float32Array = new Float32Array(),
  ) {
    this.numbers = new Map(keys.map((key, number) => [key, number]));
  }

  static of(pairs: readonly PairCount[]): Anchors {
    const keys = mostTalkative(pairs);
    return new Anchors(keys, new Anchors(keys).meetingShares(pairs));
  }

  /** The anchors, and then one more for anyone else. */
  get size(): number {
    return this.keys.length + 1;
  }

  /** Made from the names, so that an anchor keeps what it has learnt when others come and go. */
  get rowIds(): number[] {
    return [...this.keys.map((key) => crc32(key)), ANYONE_ELSE];
  }

  numbersOf({ series, subject, object }: Pair): [number, number] {
    const numberOf = (name: string) => this.numbers.get(keyOf(series, name)) ?? this.keys.length;
    return [numberOf(subject), numberOf(object)];
  }

  /** A square matrix, subject by object, that sums to 1 and has no zero. */
  meetingShares(pairs: ReadonlyArray<Pair & { count?: number }>): Float32Array {
    const counts = new Float32Array(this.size ** 2).fill(1 / this.size);
    for (const pair of pairs) {
      const [subject, object] = this.numbersOf(pair);
      counts[subject * this.size + object]! += pair.count ?? 1;
    }
    const sum = counts.reduce((sofar, count) => sofar + count, 0);
    return counts.map((count) => count / sum);
  }
}
