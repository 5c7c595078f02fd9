import { scoreEncoder } from "../../operators/relations/evaluation/evaluate.js";
import type { Split } from "../../operators/relations/evaluation/split.js";
import { LocalTrainer } from "../../runtime/relations/local-trainer.js";
import { type TrainerSetup, trainerSetup } from "../../runtime/relations/trainer-setup.js";
import { type Settings, settingsSchema } from "../../runtime/settings/schema.js";
import type { Row } from "../row.js";
import { cpuSeconds } from "../timing.js";
import { inScratchFolder } from "../scratch.js";

/** With no time budget, so that a busy machine takes as many steps as an idle one. */
export function setupOf(chosen: Partial<Settings>, folder: string): TrainerSetup {
  const { DRAMATIS_NATIVE_TENSORFLOW: nativeTensorflow, DRAMATIS_ENCODER_CACHE: encoderCache } = process.env;
  return trainerSetup(settingsSchema.parse({ nativeTensorflow, encoderCache, roundSeconds: 1e7, ...chosen }), folder);
}

/** What `evaluate relations` does, but in this process, where its CPU time can be read. */
export function trialRows(name: string, split: Split, chosen: Partial<Settings>, labels = new Map()): Promise<Row[]> {
  return inScratchFolder(async (folder) => {
    const trainer = new LocalTrainer(setupOf(chosen, folder));
    const began = cpuSeconds();
    const { checkpoint, steps } = await trainer.train(split.lesson);
    const seconds = cpuSeconds() - began;
    const scores = await scoreEncoder(trainer, checkpoint, split, labels);
    const input = [name, ...Object.values(chosen)].join(", ");
    const rows = (feature: string, value: number | null, unit: string, peer?: Row["peer"]): Row[] =>
      value === null ? [] : [{ feature, through: "library", input, value, unit, peer }];
    const [tfIdf, { bigramsByPair, bigramsByLabel, compositesByLabel }] = [scores.tfIdfAccuracy, scores.silhouettes];
    return [
      ...rows(`train on ${scores.trainingBigrams} bigrams, ${steps} steps`, seconds, "CPU s"),
      ...rows(`match ${scores.heldOutBigrams} bigrams`, scores.accuracy, "share", { name: "TF-IDF", value: tfIdf }),
      ...rows("inverse composites", scores.inverseCosine, "cosine"),
      ...rows("bigrams by pair", bigramsByPair, "silhouette"),
      ...rows("bigrams by label", bigramsByLabel, "silhouette"),
      ...rows(`${scores.labelledPairs} composites by label`, compositesByLabel, "silhouette"),
    ];
  });
}
