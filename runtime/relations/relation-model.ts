import { crc32 } from "node:zlib";
import type { Model } from "../roles/model.js";
import { shippedBytes } from "./shipped-model.js";

export const relationModel: Model = {
  role: "relations",
  thread: "dist/runtime/relations/worker.js",
  smallTopics: ["relation-archetypes", "status"],
  largeTopics: ["relation-embeddings"],
  // The counts are numbered by the shipped weights' features.
  stateSettings: ({ encoder, minPairBigrams }) => [encoder, minPairBigrams, crc32(shippedBytes())],
};
