// Fits the starter model: npx tsx models/personas/train.ts EXTRACTIONS.jsonl
import { writeFileSync } from "node:fs";
import { DEFAULT_SHAPE, type PersonaModel, strides } from "../../operators/personas/model.js";
import { snapshotOf } from "../../operators/personas/snapshot.js";
import { encodeModel } from "../../operators/personas/stored-model.js";
import { prepareFit } from "../../runtime/personas/fit-seed.js";
import { readTuples } from "../../runtime/personas/tuples-file.js";

/** How much of the corpus the starter weighs, so that an archive of that size outweighs it. */
const SHARE = 0.25;

/** Rounds at random, so that counts stay whole and keep their expected values. */
function asStarter(model: PersonaModel, uniform: () => number): PersonaModel {
  const stride = strides(model.shape);
  const thin = (counts: Float32Array) => counts.map((count) => Math.floor(SHARE * count + uniform()));
  const thinned = thin(model.tables.words);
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

const fit = prepareFit({
  extractions: await readTuples(process.argv[2]!),
  plan: { shape: DEFAULT_SHAPE, preset: "default", seed: 1 },
});
fit.run();
const starter = asStarter(snapshotOf(fit.sampler), fit.sampler.kernel.call.uniform);
writeFileSync(new URL("starter.bin", import.meta.url), encodeModel(starter, 9));
console.log(`perplexity ${fit.perplexity.value.toFixed(1)}, ${starter.words.length} words`);
