// Prints the loss and gradients of one batch on the backend named. A process can hold only one native backend.
import { Anchors } from "../../../operators/relations/model/anchors.js";
import { randomModel } from "../../../operators/relations/model/base-model.js";
import { Encoder } from "../../../operators/relations/model/encoder.js";
import { Learner } from "../../../operators/relations/model/learner.js";
import { PRESETS } from "../../../operators/relations/model/presets.js";
import { Sequencer } from "../../../operators/relations/model/sequence.js";
import { bigramsOf } from "../../../operators/relations/pairs/pairs.js";
import { seededRandom } from "../../../operators/random.js";
import { startBackend, startWebGpu } from "../../../runtime/relations/backends.js";
import { episodes, pairsIn } from "../../operators/relations/dialogue.js";
import * as tf from "@tensorflow/tfjs-core";

const backend = process.argv[2] as "webgpu" | "native" | "wasm";
if (backend === "webgpu") {
  await startWebGpu(true);
  // Small tensors would otherwise be handed to a backend on the CPU.
  tf.env().set("WEBGPU_CPU_FORWARD", false);
} else await startBackend({ backend, nativeTensorflow: process.env.DRAMATIS_NATIVE_TENSORFLOW });

const pairs = pairsIn(episodes(1));
const sequencer = new Sequencer(randomModel().vocabulary);
const examples = pairs.flatMap((pair) => bigramsOf(pair).slice(0, 2));
const batch = examples.map((each, index) => ({
  ...each,
  sequence: sequencer.sequenceOf({ ...each, reply: each.reply.repeat(1 + (index % 3)) }),
}));
const values: Record<string, number[]> = {};
for (const name of ["tiny", "paper"] as const) {
  const encoder = new Encoder(randomModel(), { ...PRESETS[name], layers: 2 });
  encoder.anchors = Anchors.of(pairs);
  const learner = new Learner(encoder, "inverse", encoder.anchors.shares, seededRandom(1));
  // The transformer of an anchored encoder has no gradient until the head has taken a step.
  await learner.step(batch, 1);
  const { loss, slopes } = learner.gradients(batch);
  const vectors = encoder.vectors(batch.map(({ sequence }) => sequence));
  for (const [part, tensor] of Object.entries({ loss, vectors, ...slopes }))
    values[`${name} ${part}`] = [...(await tensor.data())];
}
process.stdout.write(JSON.stringify({ backend: tf.getBackend(), values }), () => process.exit());
