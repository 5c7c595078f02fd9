import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { composeBatches } from "../../operators/relations/paper/batches.js";
import { Encoder } from "../../operators/relations/paper/encoder.js";
import { Learner, type Member } from "../../operators/relations/paper/learner.js";
import { Sequencer } from "../../operators/relations/paper/sequence.js";
import { PAPER as preset } from "../../operators/relations/paper/presets.js";
import { inSpokenOrder } from "../../operators/relations/paper/training-set.js";
import { best, total } from "../../operators/lists.js";
import { seededRandom } from "../../operators/random.js";
import { packageFile } from "../../runtime/package-files.js";
import { startBackend } from "../../runtime/relations/backends.js";
import { checkpointFolder } from "../../runtime/relations/hub.js";
import { loadPretrained } from "../../runtime/relations/pretrained.js";
import { readScopes, splitOf } from "../../runtime/relations/evaluate.js";
import { corpora, type Row } from "../row.js";
import { cpuSeconds } from "../timing.js";
import { settingsOf } from "./settings.js";

const STEPS = 24;
/** Each of the recipe's steps encodes 288 sequences, and takes minutes. */
const RECIPE_STEPS = Number(process.env.DRAMATIS_RECIPE_STEPS ?? 2);

const tokensIn = (batch: Member[]) => total(batch, ({ sequence }) => sequence.ids.length);

function recipeSeconds(checkpoint: string, members: Member[]): number {
  const examples = members.map(({ subject, object, sequence }) => ({ subject, object, ...sequence }));
  const script = [packageFile("bench/peers/relations-recipe.py"), checkpoint, String(RECIPE_STEPS)];
  const python = process.env.DRAMATIS_TORCH_PYTHON ?? "python3";
  return Number(execFileSync(python, script, { input: JSON.stringify(examples), encoding: "utf8" }));
}

/** A step of either takes 32 examples, so the ratio of their steps is that of their epochs. */
export default async function paperRecipe(): Promise<Row[]> {
  const settings = settingsOf({ backend: "native" });
  const { encoderCache } = settings;
  const { pairs } = splitOf(await readScopes(join(corpora, "startrek/TNG"), { scope: "series" }, settings), 5);
  await startBackend(settings);
  const base = await loadPretrained(preset.checkpoint, encoderCache);
  const [random, sequencer] = [seededRandom(1), new Sequencer(base.vocabulary)];
  const members = inSpokenOrder(pairs.flatMap(({ known }) => known)).map((example) => {
    const sequence = sequencer.sequenceOf(example, () => random() < preset.nameRate);
    return { ...example, sequence, length: sequence.ids.length };
  });
  const peer = { name: "PyTorch", value: recipeSeconds(checkpointFolder(preset.checkpoint, encoderCache), members) };

  // Evenly spaced from the longest batch to the shortest, so that few steps stand for the whole epoch.
  const epoch = best(composeBatches(members, preset.batchSize, random), Infinity, tokensIn);
  const batches = Array.from({ length: STEPS }, (_, step) => epoch[Math.floor(((step + 0.5) * epoch.length) / STEPS)]!);
  const learner = new Learner(new Encoder(base, preset), "inverse");
  await learner.step(epoch[0]!, 1);
  const began = cpuSeconds();
  for (const batch of batches) await learner.step(batch, 1);
  const shared = { through: "library", input: `TNG, ${epoch.length} steps an epoch` };
  return [
    { ...shared, feature: "a step of the paper preset", value: (cpuSeconds() - began) / STEPS, unit: "CPU s", peer },
    { ...shared, feature: "its peak memory", value: (process.resourceUsage().maxRSS * 1024) / 1e9, unit: "GB" },
  ];
}
