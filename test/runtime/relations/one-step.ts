// Prints the loss and gradients of one batch on the backend named. A process can hold only one native backend.
import { resolveAll } from "../../../operators/archive/resolve-all.js";
import { readCorpus } from "../../../operators/relations/evaluation/read-corpus.js";
import { evidenceOfCouple } from "../../../operators/relations/evidence/couple.js";
import { targetsOf } from "../../../operators/relations/kinds/examples.js";
import { fitKinds } from "../../../operators/relations/kinds/fit.js";
import { KindModel } from "../../../operators/relations/kinds/kind-model.js";
import { Encoder } from "../../../operators/relations/paper/encoder.js";
import { Learner } from "../../../operators/relations/paper/learner.js";
import { PAPER } from "../../../operators/relations/paper/presets.js";
import { Sequencer } from "../../../operators/relations/paper/sequence.js";
import { packageFile } from "../../../runtime/package-files.js";
import { startBackend, startWebGpu } from "../../../runtime/relations/backends.js";
import { loadPretrained } from "../../../runtime/relations/pretrained.js";
import { shippedModel } from "../../../runtime/relations/shipped-model.js";
import { bigramsOf, episodes } from "../../operators/relations/dialogue.js";
import * as tf from "@tensorflow/tfjs-core";

const backend = process.argv[2] as "webgpu" | "native" | "wasm";
if (backend === "webgpu") {
  await startWebGpu(true);
  // Small tensors would otherwise be handed to a backend on the CPU.
  tf.env().set("WEBGPU_CPU_FORWARD", false);
} else await startBackend({ backend, nativeTensorflow: process.env.DRAMATIS_NATIVE_TENSORFLOW });

const base = await loadPretrained(packageFile("test/fixtures/encoders/bert"), "");
const sequencer = new Sequencer(base.vocabulary);
const batch = bigramsOf(episodes(1))
  .filter((_, index) => index % 10 < 4)
  .map((each, index) => ({
    ...each,
    sequence: sequencer.sequenceOf({ ...each, reply: each.reply.repeat(1 + (index % 3)) }),
  }));
const encoder = new Encoder(base, PAPER);
const learner = new Learner(encoder, "inverse");
await learner.step(batch, 1);
const { loss, slopes } = learner.gradients(batch);
const vectors = encoder.vectors(batch.map(({ sequence }) => sequence));
const values: Record<string, number[]> = {};
for (const [part, tensor] of Object.entries({ loss, vectors, ...slopes }))
  values[`paper ${part}`] = [...(await tensor.data())];

const evidence = readCorpus(resolveAll(episodes(1)), shippedModel(), 5).couples.map(evidenceOfCouple);
const examples = evidence.map((each) => ({
  evidence: each,
  hideTies: false,
  kinds: targetsOf(["teacher"]),
  warmth: 0.5,
  weight: 1,
}));
const options = { loss: "inverse", seed: 1, budgetMs: Infinity, now: () => 0, afterStep: async () => {} } as const;
const { weights, report } = await fitKinds(
  shippedModel().weights,
  examples,
  { passes: 3, learningRate: 0.01, dropout: 0.2 },
  options,
);
values["kinds loss"] = [report.loss];
values["kinds after three steps"] = evidence.flatMap((each) => [...new KindModel(weights).score(each).logOdds]);
process.stdout.write(JSON.stringify({ backend: tf.getBackend(), values }), () => process.exit());
