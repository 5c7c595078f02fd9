import { average } from "../../lists.js";
import { inverseKey, pairKey } from "../pairs/pair-keys.js";
import { cosine, type Vector } from "../pairs/vectors.js";
import type { Bigram } from "../paper/dialogue.js";
import { silhouette } from "../training/measures.js";
import type { Split, SplitPair } from "./split.js";

/** An encoder's vectors, as the paper's measures need them. */
export interface Vectors {
  ofBigrams(bigrams: Bigram[]): Promise<Vector[]> | Vector[];
  /** By `pairKey`. A pair that has none is left out. */
  composites(keys: string[]): Promise<Map<string, Vector>> | Map<string, Vector>;
}

export interface VectorScores {
  /** The mean cosine between the composites of (A, B) and (B, A), over the most frequent pairs. */
  inverseCosine: number | null;
  silhouettes: { bigramsByPair: number | null; bigramsByLabel: number | null; compositesByLabel: number | null };
}

/** The paper's three cosine silhouettes. `labels` are by `pairKey`. */
export async function scoreVectors(vectors: Vectors, split: Split, labels: Map<string, string>): Promise<VectorScores> {
  async function ofHeldOut(pairs: SplitPair[], groupOf: (key: string) => string) {
    const bigrams = pairs.flatMap(({ heldOut }) => heldOut);
    const embedded = await vectors.ofBigrams(bigrams);
    return silhouette(bigrams.map((bigram, index) => ({ group: groupOf(pairKey(bigram)), vector: embedded[index]! })));
  }
  const frequent = await vectors.composites(split.scored.map(pairKey));
  const opposites = split.scored
    .filter((pair) => frequent.has(pairKey(pair)) && frequent.has(inverseKey(pair)))
    .map((pair) => cosine(frequent.get(pairKey(pair))!, frequent.get(inverseKey(pair))!));
  const labelled = split.pairs.filter((pair) => labels.has(pairKey(pair)));
  const composites = await vectors.composites([...labels.keys()]);
  return {
    inverseCosine: opposites.length > 0 ? average(opposites, (each) => each) : null,
    silhouettes: {
      bigramsByPair: await ofHeldOut(split.scored, (key) => key),
      bigramsByLabel: await ofHeldOut(labelled, (key) => labels.get(key)!),
      compositesByLabel: silhouette(Array.from(composites, ([key, vector]) => ({ group: labels.get(key)!, vector }))),
    },
  };
}
