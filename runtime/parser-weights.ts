import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { NeuralParser } from "../operators/parser/parser.js";
import type { Parser } from "../operators/parser/sentence.js";
import { loadKernel, packageFile } from "./package-files.js";

/** A parser with the shipped weights. It holds tens of megabytes, so make one for each thread and keep it. */
export const loadParser = (): Parser =>
  new NeuralParser(loadKernel("parser"), gunzipSync(readFileSync(packageFile("models/parser/weights.gz"))));
