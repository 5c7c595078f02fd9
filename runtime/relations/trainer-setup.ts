import { type Loss, type Preset, PRESETS } from "../../operators/relations/model/presets.js";
import { InputError } from "../../schemas/errors.js";
import type { Settings } from "../settings/schema.js";

/** All that a trainer needs to know, as plain data that can be sent to another process. */
export interface TrainerSetup extends Pick<Settings, "backend" | "nativeTensorflow" | "encoderCache"> {
  preset: Preset;
  loss: Loss;
  /** Where checkpoints are saved. */
  folder: string;
  /** Whether the settings ask for something that a machine might lack. */
  mayBeRefused: boolean;
}

export function trainerSetup(settings: Settings, folder: string): TrainerSetup {
  const { encoder, encoderCheckpoint, encoderLayers, backend, nativeTensorflow, encoderCache } = settings;
  const named: Preset = PRESETS[encoder];
  const preset = {
    ...named,
    checkpoint: encoderCheckpoint ?? named.checkpoint,
    layers: encoderLayers ?? named.layers,
    roundSeconds: settings.roundSeconds ?? named.roundSeconds,
  };
  if (!preset.anchored && preset.layers === 0) throw new InputError(`the ${encoder} encoder needs at least one layer`);
  const isCustom = [encoderCheckpoint, encoderLayers, nativeTensorflow].some((value) => value !== undefined);
  const mayBeRefused = isCustom || !preset.anchored || !["auto", "wasm"].includes(backend);
  return { preset, loss: settings.relationLoss, folder, backend, nativeTensorflow, encoderCache, mayBeRefused };
}
