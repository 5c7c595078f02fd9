import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { ENCODERS, LOSSES } from "../../operators/relations/training/encoder.js";
import { decimal, integer } from "./values.js";

const cacheHome = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");

/** Those that `evaluate relations` takes too. */
export const encoderSettings = {
  encoder: z
    .enum(ENCODERS)
    .default("kinds")
    .describe("the relation encoder: kinds, or paper for the paper's transformer"),
  encoderCheckpoint: z
    .string()
    .min(1)
    .optional()
    .describe("for paper, a BERT or DistilBERT to use instead: a Hugging Face name or a folder"),
  encoderLayers: integer(1, 48).optional().describe("for paper, how many of the checkpoint's layers to keep"),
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
  minPairBigrams: integer(1)
    .default(5)
    .describe("a pair with less evidence, in both directions together, gets no record"),
};

export const relationSettings = {
  ...encoderSettings,
  retrainBigrams: integer(1).default(2000).describe("retrain the encoder after this many new bigrams"),
  retrainMinutes: decimal(0, 1e6).default(60).describe("or after this long, if there are any"),
};
