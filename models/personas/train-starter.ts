// npx tsx models/personas/train-starter.ts SUMMARIES.jsonl SCRIPTS.jsonl...
import { writeFileSync } from "node:fs";
import { finish, runEm, sweep } from "../../operators/personas/fitting/fit.js";
import { DEFAULT_SHAPE, type PersonaModel, strides } from "../../operators/personas/sampler/model.js";
import { Sampler } from "../../operators/personas/sampler/sampler.js";
import { snapshotOf } from "../../operators/personas/sampler/snapshot.js";
import { encodeModel } from "../../operators/personas/sampler/stored-model.js";
import { PersonaClassifier } from "../../operators/personas/story/persona-classifier.js";
import { Assigner } from "../../operators/personas/stream/assigner.js";
import { memoryStore } from "../../operators/stream/state-store.js";
import { loadKernel } from "../../runtime/package-files.js";
import { loadEncoder } from "../../runtime/personas/shipped.js";
import { scopesIn } from "./corpus.js";

/** How much of the corpus the starter weighs, so that an archive of that size outweighs it. */
const SHARE = 0.25;
const ROUNDS = 80;
const SWEEPS = 60;
/** So that the weights for unknown genres are those of the average film, and not of the obscure ones that lack them. */
const WITHOUT_GENRES_ONE_IN = 10;
/** Scripts have far more tuples than plots, and say less with them. All of them would take most of the topics. */
const SCRIPTS_ONE_IN = 5;

/** Rounds at random, so that counts stay whole and keep their expected values. */
function thinned(model: PersonaModel, uniform: () => number): PersonaModel {
  const stride = strides(model.shape);
  const thin = (counts: Float32Array) => counts.map((count) => Math.floor(SHARE * count + uniform()));
  const words = thin(model.tables.words);
  const kept = model.words
    .map((word, row) => ({ word, counts: words.subarray(row * stride.word, (row + 1) * stride.word) }))
    .filter(({ word, counts }) => word !== "" && counts.reduce((sum, count) => sum + count) > 1);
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

const encoder = loadEncoder();
const personaNames = Array.from(
  { length: DEFAULT_SHAPE.personas },
  (_, id) => encoder.weights.personas[id]?.name ?? null,
);
const classifier = new PersonaClassifier(encoder, DEFAULT_SHAPE.personas, { personaNames });
const sampler = new Sampler(loadKernel("personas"), { shape: DEFAULT_SHAPE, seed: 1 });
const assigner = new Assigner(sampler, encoder, memoryStore());

let number = 0;
for (const scope of await scopesIn(process.argv.slice(2))) {
  const documents = scope.documents.flatMap((document) => {
    number++;
    if (document.kind === "script") return number % SCRIPTS_ONE_IN === 0 ? [document] : [];
    return [number % WITHOUT_GENRES_ONE_IN === 0 ? { ...document, genres: [] } : document];
  });
  assigner.prepare({ ...scope, documents }, classifier);
}
// Each appearance leans to the personas that the encoder gives it, so the topics come to describe those.
finish(runEm(sampler, () => assigner.sample.blocks(), ROUNDS));
for (let done = 1; done <= SWEEPS; done++) finish(sweep(sampler, done));
const starter = { ...thinned(snapshotOf(sampler, true), sampler.kernel.call.uniform), personaNames };
writeFileSync(new URL("starter.bin", import.meta.url), encodeModel(starter, 9));
console.log(`${sampler.counted.size} documents, ${starter.words.length} words`);
