import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Sentence } from "../../operators/parser/sentence.js";
import { packageFile } from "../../runtime/package-files.js";
import { toolCache } from "../../test/support/installed.js";

export const SPACY = "spaCy en_core_web_sm";

const folder = join(toolCache, "spacy");
const python = join(folder, "bin/python");

/** Installs spaCy from conda-forge the first time. */
function call<Result>(name: string, ...parameters: unknown[]): Result {
  if (!existsSync(python)) {
    const packages = ["-c", "conda-forge", "spacy", "spacy-model-en_core_web_sm"];
    execFileSync("micromamba", ["create", "-q", "-y", "-p", folder, ...packages], { stdio: ["ignore", 2, 2] });
  }
  const output = execFileSync(python, [packageFile("bench/peers/spacy_peer.py"), name], {
    input: JSON.stringify(parameters),
    env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
    maxBuffer: 1 << 28,
  });
  return JSON.parse(String(output));
}

/** The tokens in all the texts, and the pipeline's rate on one in so many of them, not counting its start. */
export const spacySpeed = (texts: string[], oneIn: number) =>
  call<{ tokens: number; tokensPerCpuSecond: number }>("speed", texts, oneIn);

/** The wall-clock time of two processes for all the texts, from their time for one in so many. */
export const spacySecondsOnTwoCores = (texts: string[], oneIn: number) => call<number>("two_cores", texts, oneIn);

/** Trees that hold only what role F1 reads. */
export const spacyTrees = (sentences: string[][]) => call<Sentence[]>("trees", sentences);
