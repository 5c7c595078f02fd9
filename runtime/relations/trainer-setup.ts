import { PAPER, type Preset } from "../../operators/relations/paper/presets.js";
import type { Loss } from "../../operators/relations/training/encoder.js";
import { InputError } from "../../schemas/errors.js";
import type { Settings } from "../settings/schema.js";

const ROUND_SECONDS = { kinds: 120, paper: 6 * 3600 };

/** All that a trainer needs to know, as plain data that can be sent to another process. */
export interface TrainerSetup extends Pick<Settings, "backend" | "nativeTensorflow" | "encoderCache"> {
  /** Null unless the encoder is the paper's. */
  preset: Preset | null;
  loss: Loss;
  roundSeconds: number;
  /** Where checkpoints are saved. */
  folder: string;
  /** Whether the settings ask for something that a machine might lack. */
  mayBeRefused: boolean;
}

export function trainerSetup(settings: Settings, folder: string): TrainerSetup {
  const { encoder, encoderCheckpoint, encoderLayers, backend, nativeTensorflow, encoderCache } = settings;
  if (encoder !== "paper" && (encoderCheckpoint ?? encoderLayers) !== undefined)
    throw new InputError("--encoder-checkpoint and --encoder-layers are for --encoder paper");
  const chosen = { checkpoint: encoderCheckpoint ?? PAPER.checkpoint, layers: encoderLayers ?? PAPER.layers };
  return {
    preset: encoder === "paper" ? { ...PAPER, ...chosen } : null,
    loss: settings.relationLoss,
    roundSeconds: settings.roundSeconds ?? ROUND_SECONDS[encoder],
    folder,
    backend,
    nativeTensorflow,
    encoderCache,
    mayBeRefused: encoder === "paper" || nativeTensorflow !== undefined || !["auto", "wasm"].includes(backend),
  };
}
