import { resolveAll } from "../../operators/archive/resolve-all.js";
import { Couples } from "../../operators/relations/evidence/couples.js";
import { KindEncoder } from "../../operators/relations/kinds/kind-encoder.js";
import { memoryStore } from "../../operators/stream/state-store.js";
import { CheckpointFolder } from "../../runtime/relations/checkpoints.js";
import { LocalTrainer } from "../../runtime/relations/local-trainer.js";
import { shippedModel } from "../../runtime/relations/shipped-model.js";
import { trainerSetup } from "../../runtime/relations/trainer-setup.js";
import type { Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { cpuSeconds } from "../timing.js";
import { extractionsOf, type Source, SOURCES } from "./corpus.js";
import { settingsOf } from "./settings.js";

async function roundOn(source: Source, folder: string): Promise<Row[]> {
  const [store, shipped, setup] = [
    memoryStore(),
    shippedModel(),
    trainerSetup(settingsOf({ backend: "wasm" }), folder),
  ];
  const checkpoints = new CheckpointFolder(setup);
  const couples = new Couples(store, shipped);
  const encoder = new KindEncoder(couples, { store, shipped, checkpoints, trainer: new LocalTrainer(setup) });
  for (const scope of resolveAll(await extractionsOf(source))) encoder.noteChanged(couples.update(scope).changed);
  const began = cpuSeconds();
  const { score, formerScore, steps } = (await encoder.runRound(checkpoints.initial, new Map())).report!;
  const shared = { through: "library", input: source };
  return [
    {
      ...shared,
      feature: "held-out score after a round",
      value: score!,
      unit: "",
      peer: { name: "shipped weights", value: formerScore! },
    },
    { ...shared, feature: `its ${steps} steps on wasm`, value: cpuSeconds() - began, unit: "CPU s" },
  ];
}

export default async function rounds(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const source of SOURCES) rows.push(...(await inScratchFolder((folder) => roundOn(source, folder))));
  return rows;
}
