import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { LOSSES, type PresetName, PRESETS } from "../../operators/relations/model/presets.js";
import { decimal, integer } from "./values.js";

const cacheHome = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");

/** Those that `evaluate relations` takes too. */
export const encoderSettings = {
  encoder: z
    .enum(Object.keys(PRESETS) as PresetName[])
    .default("minilm")
    .describe("the relation encoder: minilm, tiny (no download) or paper"),
  encoderCheckpoint: z
    .string()
    .min(1)
    .optional()
    .describe("a BERT or DistilBERT to use instead: a Hugging Face name or a folder"),
  encoderLayers: integer(0, 48).optional().describe("how many of the checkpoint's layers to keep"),
  encoderCache: z
    .string()
    .min(1)
    .default(join(cacheHome, "dramatis"))
    .describe("where downloaded checkpoints are kept"),
  relationLoss: z.enum(LOSSES).default("inverse").describe("inverse or em"),
  backend: z
    .enum(["auto", "gpu", "cuda", "webgpu", "native", "wasm"])
    .default("auto")
    .describe("the tensor backend: auto, gpu, cuda, webgpu, native or wasm"),
  nativeTensorflow: z
    .string()
    .min(1)
    .optional()
    .describe("the folder of a @tensorflow/tfjs-node-gpu that you built yourself"),
  roundSeconds: decimal(0.1, 1e7)
    .optional()
    .describe("the time budget of a training round (default: the encoder's own)"),
  minPairBigrams: integer(1).default(5).describe("a pair with fewer bigrams gets no vector"),
};

export const relationSettings = {
  ...encoderSettings,
  retrainBigrams: integer(1).default(2000).describe("retrain the encoder after this many new bigrams"),
  retrainMinutes: decimal(0, 1e6).default(60).describe("or after this long, if there are any"),
};
