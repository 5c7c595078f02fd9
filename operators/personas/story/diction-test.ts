import { dot } from "../../numbers.js";
import type { Diction } from "../encoder/diction.js";
import { addScaled } from "../encoder/evidence.js";
import { Tail } from "./tail.js";

/** In words: an episode's own subject colours all that is said in it, so no episode counts for more. */
const EPISODE_WORDS = 1000;
/** With fewer episodes on a side, the statistic is too noisy to date a change, and to prove one. */
const LEAST_EPISODES = 4;
const DECISIVE_EPISODES = 6;
/** Everyone's diction drifts over the years. More episodes than this do not make a smaller difference count. */
const MOST_EPISODES = 10;

/** Sums over the episodes so far, in which episode i has the weight w and the diction y. */
interface Prefix {
  episodes: number;
  /** Σ w, and Σ w². */
  weight: number;
  squaredWeight: number;
  /** Σ w·y, and its squared length. */
  sum: Float32Array;
  sumSquared: number;
  /** Σ w·|y|², and Σ w²·|y|². */
  energy: number;
  diagonal: number;
}

const EMPTY: Prefix = {
  episodes: 0,
  weight: 0,
  squaredWeight: 0,
  sum: new Float32Array(0),
  sumSquared: 0,
  energy: 0,
  diagonal: 0,
};

/** The two-sample test of Chen and Qin (2010). It leaves out each episode's product with itself, so one alone is no change. */
export class DictionTest {
  private constructor(private readonly prefixes: Tail<Prefix>) {}

  /** It can test the last `window` steps. */
  static over(window: number): DictionTest {
    return new DictionTest(new Tail(window + 1, [EMPTY]));
  }

  after(diction: Diction | undefined): DictionTest {
    const last = this.prefixes.at(-1)!;
    if (!diction) return new DictionTest(this.prefixes.with(last));
    const { words, excess } = diction;
    const weight = 1 / (1 / words + 1 / EPISODE_WORDS);
    const own = new Float32Array(excess);
    const sum = last.episodes > 0 ? last.sum.slice() : new Float32Array(own.length);
    addScaled(sum, own, weight / Math.sqrt(words));
    const energy = (weight * dot(own, own)) / words;
    const next = {
      episodes: last.episodes + 1,
      weight: last.weight + weight,
      squaredWeight: last.squaredWeight + weight ** 2,
      sum,
      sumSquared: dot(sum, sum),
      energy: last.energy + energy,
      diagonal: last.diagonal + weight * energy,
    };
    return new DictionTest(this.prefixes.with(next));
  }

  isDecisiveAt(step: number): boolean {
    const before = this.prefixes.at(step)!.episodes;
    return Math.min(before, this.prefixes.at(-1)!.episodes - before) >= DECISIVE_EPISODES;
  }

  /** The squared distance between the diction before a step and from it on, over what noise would give. It is 0 for none. */
  contrastAt(step: number): number {
    const [before, all] = [this.prefixes.at(step)!, this.prefixes.at(-1)!];
    const episodesAfter = all.episodes - before.episodes;
    if (Math.min(before.episodes, episodesAfter) < LEAST_EPISODES) return 0;
    const across = dot(before.sum, all.sum) - before.sumSquared;
    const afterSquared = all.sumSquared - before.sumSquared - 2 * across;
    const weightAfter = all.weight - before.weight;
    const pairsBefore = before.weight ** 2 - before.squaredWeight;
    const pairsAfter = weightAfter ** 2 - (all.squaredWeight - before.squaredWeight);
    const distance =
      (before.sumSquared - before.diagonal) / pairsBefore +
      (afterSquared - (all.diagonal - before.diagonal)) / pairsAfter -
      (2 * across) / (before.weight * weightAfter);
    const variance = (all.energy - before.sumSquared / before.weight - afterSquared / weightAfter) / (all.episodes - 2);
    const noiseOf = (weight: number, episodes: number) => (variance * Math.max(1, episodes / MOST_EPISODES)) / weight;
    // When one episode has most of a side's weight, little is left once its own product is out.
    const evenness = Math.sqrt(pairsBefore * pairsAfter) / (before.weight * weightAfter);
    const noise = noiseOf(before.weight, before.episodes) + noiseOf(weightAfter, episodesAfter);
    return noise > 0 ? (evenness * distance) / noise : 0;
  }
}
