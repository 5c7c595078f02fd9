import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { PAPER } from "../../../operators/relations/paper/presets.js";
import { currentValues } from "../../../pipelines/snapshot.js";
import { packageFile } from "../../../runtime/package-files.js";
import { startBackend } from "../../../runtime/relations/backends.js";
import { topics } from "../../../schemas/topics.js";
import { episodes } from "../../operators/relations/dialogue.js";
import { start } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";
import { toolCache } from "../../support/installed.js";
import { temporaryLog } from "../../support/logs.js";
import { record } from "../../support/records.js";
import { expectReferenceOutputs } from "./reference.js";

const INSTALLED = {
  DRAMATIS_ENCODER_CACHE: join(toolCache, "encoders"),
  DRAMATIS_NATIVE_TENSORFLOW: join(toolCache, "tfjs-node/node_modules/@tensorflow/tfjs-node-gpu"),
  LD_PRELOAD: join(toolCache, "libtensorflow/lib/libstdc++.so.6"),
  VK_DRIVER_FILES: join(toolCache, "lavapipe/share/vulkan/icd.d/lvp_icd.x86_64.json"),
};

async function oneStep(backend: string): Promise<{ backend: string; values: Record<string, number[]> }> {
  const script = ["--import", "tsx", packageFile("test/runtime/relations/one-step.ts"), backend];
  const options = { env: { ...process.env, ...INSTALLED }, maxBuffer: 64 << 20 };
  return JSON.parse((await promisify(execFile)(process.execPath, script, options)).stdout);
}

test.each([
  ["native", "tensorflow"],
  ["webgpu", "webgpu"],
])("%s agrees with WebAssembly on the loss, every gradient and the vectors", async (name, registeredAs) => {
  const [expected, actual] = [await oneStep("wasm"), await oneStep(name)];
  expect(actual.backend).toBe(registeredAs);
  expect(Object.keys(actual.values).length).toBeGreaterThan(30);
  for (const [part, values] of Object.entries(expected.values)) {
    const error = Math.hypot(...values.map((value, index) => value - actual.values[part]![index]!));
    expect(error, part).toBeLessThan(2e-3 * Math.hypot(...values) + 1e-5);
  }
});

test.each(["sentence-transformers/all-MiniLM-L6-v2", PAPER.checkpoint])(
  "%s gives the outputs of transformers",
  async (name) => {
    await startBackend({ backend: "wasm" });
    await expectReferenceOutputs(name, name, INSTALLED.DRAMATIS_ENCODER_CACHE);
  },
);

test("by default the role trains on the native backend, passing over a software GPU", async () => {
  const data = temporaryFolder();
  const log = temporaryLog(data);
  await log.append(episodes(5).map((script) => topics.extractions.message(script)));
  const correction = { type: "relationship", scope: "tug", subject: "MARA", object: "ODD", kinds: ["superior"] };
  await log.append([topics.corrections.message(record(topics.corrections, correction))]);
  const run = ["run", "--data", data, "--roles", "relations", "--until-idle", "--round-seconds", "2"];
  const { status, stderr } = await start(run, INSTALLED).ended;
  expect(status, stderr).toBe(0);
  expect(await currentValues(log, topics.status)).toMatchObject([
    { backend: "native", modelVersion: 2, details: { encoder: "kinds" } },
  ]);
  expect(await log.count("relation-embeddings")).toBe(36);
});

test("a software device does not pass for a GPU", async () => {
  const { status, stderr } = await start(
    ["run", "--data", temporaryFolder(), "--roles", "relations", "--backend", "gpu"],
    INSTALLED,
  ).ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/no CUDA device.*is a software one/)]);
});
