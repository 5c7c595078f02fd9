// npx tsx models/personas/train-encoder.ts FOLDS_DIR SUMMARIES.jsonl SCRIPTS.jsonl...
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dot } from "../../operators/numbers.js";
import { average, best, groupBy } from "../../operators/lists.js";
import { CharacterEncoder } from "../../operators/personas/encoder/character-encoder.js";
import { type CastEvidence, type Evidence, pooled, saturated } from "../../operators/personas/encoder/evidence.js";
import { encodeWeights } from "../../operators/personas/encoder/weights.js";
import { MIN_TUPLES } from "../../operators/personas/sampler/bags.js";
import { startBackend } from "../../runtime/relations/backends.js";
import { TRAITS } from "../../schemas/traits.js";
import { scopesIn, type Work, workOf } from "./corpus.js";
import { type Embedded, fitMannerAxes, fitPersonas, fitVectorAxes } from "./heads.js";
import { foldOf, FOLDS, type Label, SCALES } from "./labels.js";
import { withoutObjectTerms } from "./object-terms.js";
import { fitPlots } from "./plot-weights.js";
import { TARGET_MEANS } from "./ridge.js";
import { fitSpeech, LEAST_WORDS, SERIES_WEIGHT } from "./speech-weights.js";

const REGULAR = { episodes: 15, words: 60 };

const [foldsFolder, summariesFile, ...scriptFiles] = process.argv.slice(2);
const nativeTensorflow = process.env.DRAMATIS_NATIVE_TENSORFLOW;
await startBackend({ backend: nativeTensorflow ? "native" : "wasm", nativeTensorflow });
const summaries = (await scopesIn([summariesFile!])).map(workOf);
const scripts = (await scopesIn(scriptFiles))
  .map(workOf)
  .filter(({ characters }) => characters.some(({ label }) => label));
const [plots, speech] = [fitPlots(summaries), fitSpeech(scripts)];
const headless = {
  traitMeans: TARGET_MEANS.slice(0, TRAITS.length),
  personas: [],
  vectorAxes: [],
  mannerAxes: [],
  mannerSpread: [],
};
const encoders = speech.map((weights, fold) => new CharacterEncoder({ ...headless, ...weights, ...plots[fold]! }));
const heldOut = ({ name }: Work) => encoders[foldOf(name)]!;

const readings = new Map<Label, Array<{ source: string; evidence: Evidence; cast: CastEvidence }>>();
const note = (label: Label, source: string, evidence: Evidence, cast: CastEvidence = {}) =>
  readings.set(label, [...(readings.get(label) ?? []), { source, evidence, cast }]);

const regulars = scripts.map((work) => {
  const { parts, cast } = heldOut(work).encodeScript(work.characters.flatMap((character) => character.parts));
  const timelines = work.characters.map((character) => {
    const own = parts.splice(0, character.parts.length);
    const evidence = own.reduce((sum, each) => pooled(sum, each));
    if (character.label && (evidence.speech?.size ?? 0) >= LEAST_WORDS)
      note(character.label, work.isSeries ? "series" : "screenplays", evidence, cast);
    return own.flatMap((each) => (each.speech && each.speech.size >= REGULAR.words ? [each.speech] : []));
  });
  return timelines.filter(({ length }) => length >= REGULAR.episodes);
});
for (const work of summaries) {
  for (const { label, parts } of work.characters) {
    if (!label || parts[0]!.size < MIN_TUPLES) continue;
    const [spoken] = readings.get(label) ?? [];
    const evidence = heldOut(work).encodeSummary(parts[0]!);
    note(label, "summaries", evidence);
    if (spoken) note(label, "both", pooled(spoken.evidence, evidence), spoken.cast);
  }
}
const examples = [...readings].flatMap(([label, all]) =>
  all.map(({ source, evidence, cast }) => ({
    label,
    source,
    weight: source === "series" ? SERIES_WEIGHT : 1,
    embedding: encoders[0]!.embed(evidence, cast),
  })),
);

const manner = fitMannerAxes(regulars.filter(({ length }) => length > 1));
// These axes read no label, and all folds share them so that their vectors can be compared.
const vectorAxes = fitVectorAxes(examples);
const finished = encoders.map(({ weights }, fold) => {
  const seen = examples.filter(({ label }) => foldOf(label.work) !== fold);
  return { ...weights, ...manner, vectorAxes, plot: withoutObjectTerms(weights.plot), personas: fitPersonas(seen) };
});
mkdirSync(foldsFolder!, { recursive: true });
finished.forEach((weights, fold) =>
  writeFileSync(
    fold < FOLDS ? join(foldsFolder!, `${fold}.bin`) : new URL("encoder.bin", import.meta.url),
    encodeWeights(weights),
  ),
);

function shareOfBest({ label, embedding }: Embedded): number {
  const { personas } = finished[foldOf(label.work)]!;
  const input = saturated(embedding);
  const [likeliest] = best(
    personas.keys(),
    1,
    (index) => personas[index]!.bias + dot(input, Float32Array.from(personas[index]!.weights)),
  );
  return label.target[SCALES + likeliest!]!;
}

for (const [source, own] of groupBy(examples, (example) => example.source)) {
  const right = average(own, (example) => Number(shareOfBest(example) > 0));
  const error = average(own, ({ label, embedding }) =>
    average([...TRAITS.keys()], (trait) => Math.abs(label.target[trait]! - TARGET_MEANS[trait]! - embedding[trait]!)),
  );
  console.log(
    `${source}: of ${own.length} held out, ${right.toFixed(3)} get a persona of their label; traits are off by ${error.toFixed(3)}`,
  );
}
