import { SAMPLE_SIZE } from "../pairs/pair-embedder.js";
import { average, total } from "../../lists.js";
import { matchRanks, silhouette } from "../training/measures.js";
import { exampleOf, sampleOf } from "../pairs/pairs.js";
import { inverseKey, pairKey, type Trainer } from "../training/trainer.js";
import { cosine, mean } from "../pairs/vectors.js";
import type { Split, SplitPair } from "./split.js";
import { tfIdfAccuracy } from "./tf-idf.js";

export interface RelationScores {
  /** How often a held-out bigram's nearest composite, among the scored pairs, is that of its own pair. */
  accuracy: number;
  tfIdfAccuracy: number;
  /** Of always answering with the most frequent pair. */
  majorityAccuracy: number;
  /** The mean cosine between the composites of (A, B) and (B, A), where both are scored. */
  inverseCosine: number | null;
  silhouettes: { bigramsByPair: number | null; bigramsByLabel: number | null; compositesByLabel: number | null };
  pairs: number;
  labelledPairs: number;
  trainingBigrams: number;
  heldOutBigrams: number;
}

/** A composite is made as the stream makes it, from a capped sample. `labels` are by `pairKey`. */
export async function scoreEncoder(
  trainer: Trainer,
  checkpoint: string,
  split: Split,
  labels: Map<string, string>,
): Promise<RelationScores> {
  async function embedded(pairs: SplitPair[]) {
    const samples = pairs.map(({ known }) => sampleOf(known, SAMPLE_SIZE.series));
    const bigrams = pairs.flatMap(({ heldOut }, index) => [...samples[index]!, ...heldOut]);
    const vectors = await trainer.embed(checkpoint, bigrams.map(exampleOf));
    return pairs.map((pair, index) => {
      const [known, heldOut] = [vectors.splice(0, samples[index]!.length), vectors.splice(0, pair.heldOut.length)];
      return { key: pairKey(pair), inverse: inverseKey(pair), known, heldOut, composite: mean(known) };
    });
  }

  const scored = await embedded(split.scored);
  const labelled = await embedded(split.pairs.filter((pair) => labels.has(pairKey(pair))));
  const opposites = scored.flatMap((pair) =>
    scored.filter(({ key }) => key === pair.inverse).map((other) => cosine(pair.composite, other.composite)),
  );
  const heldOutBigrams = total(scored, ({ heldOut }) => heldOut.length);
  return {
    accuracy: average(matchRanks(scored), (rank) => Number(rank === 1)),
    tfIdfAccuracy: tfIdfAccuracy(split.scored),
    majorityAccuracy: scored[0]!.heldOut.length / heldOutBigrams,
    inverseCosine: opposites.length > 0 ? average(opposites, (each) => each) : null,
    silhouettes: {
      bigramsByPair: silhouette(
        scored.flatMap(({ key, heldOut }) => heldOut.map((vector) => ({ group: key, vector }))),
      ),
      bigramsByLabel: silhouette(
        labelled.flatMap(({ key, heldOut }) => heldOut.map((vector) => ({ group: labels.get(key)!, vector }))),
      ),
      compositesByLabel: silhouette(
        labelled.map(({ key, composite }) => ({ group: labels.get(key)!, vector: composite })),
      ),
    },
    pairs: scored.length,
    labelledPairs: labelled.length,
    trainingBigrams: split.lesson.examples.length,
    heldOutBigrams,
  };
}
