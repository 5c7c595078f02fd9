import { total } from "../../lists.js";
import { seededRandom, shuffled } from "../../random.js";
import { cosine, type Vector, weightedSum } from "./vectors.js";

const MIN_EPISODES = 8;
const SHUFFLES = 199;

type Visit = { vector: Vector; bigrams: number };

/** The cosine distance between the earlier and the later half of the episodes, each weighted by its bigrams. */
function movement(episodes: readonly Visit[]): number {
  const middle = episodes.length >> 1;
  const [early, late] = [episodes.slice(0, middle), episodes.slice(middle)].map((half) =>
    weightedSum(
      half.map(({ vector }) => vector),
      (index) => half[index]!.bigrams,
    ),
  );
  return 1 - cosine(early!, late!);
}

/**
 * How much further a pair moves over its episodes, given in order, than it does in all but one of 199 shuffles of
 * them. Null if it moves no further, which is so for 99 in 100 pairs that do not change.
 */
export function driftOf(episodes: readonly Visit[]): number | null {
  if (episodes.length < MIN_EPISODES) return null;
  const observed = movement(episodes);
  const random = seededRandom(total(episodes, ({ bigrams }) => bigrams));
  let [highest, second] = [0, 0];
  for (let shuffle = 0; shuffle < SHUFFLES && second < observed; shuffle++) {
    const byChance = movement(shuffled(episodes, random));
    [highest, second] = [Math.max(highest, byChance), Math.max(second, Math.min(highest, byChance))];
  }
  // A shuffle with the same halves differs from the real order only by rounding.
  return observed - second > 1e-4 ? observed - second : null;
}
