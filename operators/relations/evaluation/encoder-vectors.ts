import type { RelationEmbedding } from "../../../schemas/records.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { countDialogue } from "../evidence/count-dialogue.js";
import { countsOf } from "../evidence/counts.js";
import { CoupleTallies } from "../evidence/couple-tally.js";
import { WEIGHT } from "../evidence/features.js";
import type { KindModel } from "../kinds/kind-model.js";
import { probabilitiesOf } from "../kinds/probabilities.js";
import { vectorOf } from "../kinds/vector.js";
import { pairKey } from "../pairs/pair-keys.js";
import { mean, type Vector } from "../pairs/vectors.js";
import { SAMPLE_SIZE } from "../paper/composites.js";
import { type Bigram, exampleOf, sampleOf } from "../paper/dialogue.js";
import type { Trainer } from "../training/trainer.js";
import type { Vectors } from "./silhouettes.js";
import type { Split } from "./split.js";

const TWO_STRANGERS = new Map(["A", "B"].map((name) => [name, { name } as SeriesCharacter]));

/** From its two lines alone, with nothing known of the speakers. */
function vectorOfBigram(model: KindModel, { line, reply }: Bigram): Vector {
  const tallies = new CoupleTallies(model);
  const turns = [line, reply].map((text, side) => ({ speaker: "AB"[side]!, text, scene: 0, afterGap: false }));
  countDialogue(turns, TWO_STRANGERS, tallies);
  const couple = tallies.all[0]!;
  for (const side of [0, 1]) couple.count(tallies.passage([WEIGHT]), side);
  const scores = model.score({ counts: countsOf(couple.slots), bigrams: 1 });
  return vectorOf(probabilitiesOf(scores), scores);
}

/** `records` are of whole stories. */
export function kindVectors(model: KindModel, records: readonly RelationEmbedding[]): Vectors {
  const published = new Map(records.map((record) => [pairKey(record), record.vector]));
  return {
    ofBigrams: (bigrams) => bigrams.map((bigram) => vectorOfBigram(model, bigram)),
    composites: (keys) => new Map(keys.flatMap((key) => (published.has(key) ? [[key, published.get(key)!]] : []))),
  };
}

/** A composite is made as the stream makes it, from a capped sample, but only of the bigrams that were trained on. */
export function paperVectors(trainer: Trainer, checkpoint: string, { pairs }: Split): Vectors {
  const ofBigrams = (bigrams: Bigram[]) => trainer.embed(checkpoint, bigrams.map(exampleOf));
  async function composites(keys: string[]) {
    const found = new Map<string, Vector>();
    for (const pair of pairs.filter((each) => keys.includes(pairKey(each)))) {
      found.set(pairKey(pair), mean(await ofBigrams(sampleOf(pair.known, SAMPLE_SIZE.series))));
    }
    return found;
  }
  return { ofBigrams, composites };
}
