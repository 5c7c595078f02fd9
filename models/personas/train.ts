// Fits the starter model: npx tsx models/personas/train.ts EXTRACTIONS.jsonl
import { writeFileSync } from "node:fs";
import { BatchFit } from "../../operators/personas/fitting/batch-fit.js";
import { DEFAULT_SHAPE, type PersonaModel, ROLES, strides, total } from "../../operators/personas/sampler/model.js";
import { snapshotOf } from "../../operators/personas/sampler/snapshot.js";
import { encodeModel } from "../../operators/personas/sampler/stored-model.js";
import { loadKernel } from "../../runtime/package-files.js";
import { readTuples } from "../../runtime/personas/tuples-file.js";
import { topics } from "../../schemas/topics.js";

/** How much of the corpus the starter weighs, so that an archive of that size outweighs it. */
const SHARE = 0.25;

/** So that the weights for unknown genres are those of the average film, and not of the obscure ones that lack them. */
const WITHOUT_GENRES_ONE_IN = 10;
/** How much of the corpus stands in for dialogue, until a few dozen scripts have taught the real thing. */
const DIALOGUE_SHARE = 0.025;
/** Talk leans on common words more than plots do. */
const DIALOGUE_POWER = 1.5;

/**
 * Films have no dialogue, so it begins as their common words in each role. Begun empty, it would take all words as
 * equally likely: a first script's rare verbs would pass as mere talk, and "want" and "go" would decide.
 */
function addDialogue({ shape, words, usage }: PersonaModel, wordTable: Float32Array): void {
  const stride = strides(shape);
  const usageRows = new Map(usage.names.map((name, row) => [name, row]));
  ROLES.forEach((role, column) => {
    const uses = Float32Array.from(words, (word) => {
      const row = usageRows.get(`${role}:${word}`);
      return row === undefined ? 0 : total(usage.counts.subarray(row * shape.personas, (row + 1) * shape.personas));
    });
    const weights = uses.map((count) => count ** DIALOGUE_POWER);
    const scale = (DIALOGUE_SHARE * total(uses)) / total(weights);
    weights.forEach(
      (weight, row) => (wordTable[row * stride.word + stride.topicLanes + column] = Math.round(scale * weight)),
    );
  });
}

/** Rounds at random, so that counts stay whole and keep their expected values. */
function asStarter(model: PersonaModel, uniform: () => number): PersonaModel {
  const stride = strides(model.shape);
  const thin = (counts: Float32Array) => counts.map((count) => Math.floor(SHARE * count + uniform()));
  const thinned = thin(model.tables.words);
  addDialogue(model, thinned);
  const kept = model.words
    .map((word, row) => ({ word, counts: thinned.subarray(row * stride.word, (row + 1) * stride.word) }))
    .filter(({ counts }) => counts.some((count) => count > 0));
  const features = model.tables.features.slice();
  for (let row = 0; row < features.length; row += stride.feature) {
    features.copyWithin(row + stride.personaLanes, row, row + stride.personaLanes);
    features[row + stride.anchorUses] = SHARE * features[row + stride.featureUses]!;
  }
  return {
    ...model,
    words: kept.map(({ word }) => word),
    tables: {
      words: Float32Array.from(kept.flatMap(({ counts }) => [...counts])),
      personas: thin(model.tables.personas),
      features,
    },
    usage: { ...model.usage, counts: thin(model.usage.counts) },
  };
}

const films = (await readTuples(process.argv[2]!))
  .map((bytes) => topics.extractions.codec.decode(bytes))
  .map((film, index) => (index % WITHOUT_GENRES_ONE_IN === 0 ? { ...film, genres: [] } : film));
const fit = new BatchFit(loadKernel("personas"), films, { shape: DEFAULT_SHAPE, preset: "default", seed: 1 });
fit.run();
const starter = asStarter(snapshotOf(fit.sampler), fit.sampler.kernel.call.uniform);
writeFileSync(new URL("starter.bin", import.meta.url), encodeModel(starter, 9));
console.log(`perplexity ${fit.perplexity.value.toFixed(1)}, ${starter.words.length} words`);
