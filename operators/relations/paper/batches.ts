import type { Pair } from "../../../schemas/records.js";
import { chunksOf, groupBy } from "../../lists.js";
import { type Random, shuffled } from "../../random.js";
import { coupleKey } from "../pairs/pair-keys.js";

/** Two bigrams of (A, B) and two of (B, A), at best: each then has a positive and two inverses. */
const GROUP_SIZE = 4;
const MAX_BUCKETS = 8;
const MIN_BATCHES_PER_BUCKET = 8;

/** Keeps a bigram with the next one if that is its inverse. They come from one conversation, so they are the hardest. */
function withHardInverses<Item extends Pair>(ofCouple: Item[]): Item[][] {
  const units: Item[][] = [];
  for (const item of ofCouple) {
    const last = units.at(-1);
    if (last?.length === 1 && last[0]!.subject === item.object) last.push(item);
    else units.push([item]);
  }
  return units;
}

function groupsOf<Item extends Pair>(ofCouple: Item[], random: Random): Item[][] {
  const units = shuffled(withHardInverses(ofCouple), random).sort((one, other) => other.length - one.length);
  return chunksOf(units.flat(), GROUP_SIZE);
}

/**
 * One pass over the items, in batches of like length. A batch is made of small groups, each of one couple, so its own
 * members are one another's positives, inverses and negatives, and nothing is encoded only to be a contrast.
 */
export function composeBatches<Item extends Pair & { length: number }>(
  items: readonly Item[],
  size: number,
  random: Random,
): Item[][] {
  const buckets = Math.min(MAX_BUCKETS, Math.ceil(items.length / size / MIN_BATCHES_PER_BUCKET));
  const lengths = Uint16Array.from(items, ({ length }) => length).sort();
  const edges = Array.from({ length: buckets }, (_, bucket) => lengths[Math.floor((bucket * items.length) / buckets)]!);
  const bucketOf = ({ length }: Item) => edges.findLastIndex((edge) => edge <= length);
  const inBuckets = [...groupBy(items, bucketOf)].sort(([one], [other]) => one - other);
  const ordered = inBuckets.flatMap(([, bucket]) => {
    const groups = [...groupBy(bucket, coupleKey).values()].flatMap((ofCouple) => groupsOf(ofCouple, random));
    return shuffled(groups, random).flat();
  });
  return shuffled(chunksOf(ordered, size), random);
}
