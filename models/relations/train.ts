// Fits the shipped relation weights. The README beside this file says how to run it.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { fitKinds } from "../../operators/relations/kinds/fit.js";
import { encodeWeights } from "../../operators/relations/kinds/weights.js";
import { packageFile } from "../../runtime/package-files.js";
import { startBackend } from "../../runtime/relations/backends.js";
import { readLabels } from "./labels.js";
import { initialWeights } from "./priors.js";
import { gatherExamples } from "./training-set.js";

const RECIPE = { passes: 6, learningRate: 0.009, dropout: 0.3 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    without: { type: "string" },
    out: { type: "string", default: packageFile("models/relations/weights.gz") },
  },
});
const [summaries, ...scripts] = positionals;
if (!summaries || scripts.length === 0)
  throw new Error("usage: train.ts SUMMARIES SCRIPTS... [--without FILE] [--out FILE]");

const leftOut = new Set(values.without ? readFileSync(values.without, "utf8").split("\n") : []);
const labels = readLabels(packageFile("models/relations/labels.tsv"));
const { features, examples } = await gatherExamples({ summaries, scripts }, labels, leftOut);
console.log(`${examples.length} examples of ${features.length} features`);

await startBackend({ backend: "wasm", nativeTensorflow: undefined });
const options = { loss: "inverse", seed: 1, budgetMs: Infinity, now: Date.now, afterStep: async () => {} } as const;
const { weights, report } = await fitKinds(initialWeights(features), examples, RECIPE, options);
writeFileSync(values.out, encodeWeights(weights));
console.log(report);
