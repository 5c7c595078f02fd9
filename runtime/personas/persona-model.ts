import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { packageFile } from "../package-files.js";
import type { Model } from "../roles/model.js";

export const personaModel: Model = {
  role: "personas",
  thread: "dist/runtime/personas/worker.js",
  smallTopics: ["models", "persona-profiles", "status"],
  largeTopics: ["placements", "persona-assignments", "persona-characters"],
  // The digests are sums of the encoder's weights.
  stateSettings: ({ model, personas, topics, starter }) => [
    model,
    personas,
    topics,
    starter,
    crc32(readFileSync(packageFile("models/personas/encoder.bin"))),
  ],
};
