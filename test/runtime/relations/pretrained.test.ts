import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { Encoder } from "../../../operators/relations/paper/encoder.js";
import { Learner } from "../../../operators/relations/paper/learner.js";
import { PAPER } from "../../../operators/relations/paper/presets.js";
import { InputError } from "../../../schemas/errors.js";
import { startBackend } from "../../../runtime/relations/backends.js";
import { loadPretrained } from "../../../runtime/relations/pretrained.js";
import { Safetensors } from "../../../runtime/relations/safetensors.js";
import { temporaryFolder } from "../../support/folders.js";
import { expectReferenceOutputs, reference, toyCheckpoint } from "./reference.js";
import { toyFiles, toyHub } from "./toy-hub.js";

beforeAll(() => startBackend({ backend: "wasm" }));

test.each(["bert", "distilbert"])("a %s folder gives the tokens and outputs of transformers", (name) =>
  expectReferenceOutputs(name, toyCheckpoint(name), temporaryFolder()),
);

test.each(["inverse", "em"] as const)("four steps with the %s loss follow PyTorch's AdamW", async (loss) => {
  const base = await loadPretrained(toyCheckpoint("distilbert"), temporaryFolder());
  const learner = new Learner(new Encoder(base, { ...PAPER, learningRate: 0.003 }), loss);
  const batch = reference.pairs.map(([subject, object], index) => ({
    series: "",
    subject,
    object,
    sequence: reference.outputs.distilbert![index]!,
  }));
  for (const expected of reference.losses[loss]) expect(await learner.step(batch, 1)).toBeCloseTo(expected, 3);
});

test.each([
  ["config.json", '{"model_type": "gpt2"}', /config.json is not of a BERT or DistilBERT.*model_type/s],
  [
    "config.json",
    JSON.stringify({ ...JSON.parse(String(toyFiles()["config.json"])), hidden_size: 16 }),
    /model.safetensors does not match/,
  ],
  ["tokenizer.json", "{", /tokenizer.json is not of a BERT/],
  ["model.safetensors", "version https://git-lfs", /model.safetensors cannot be read as safetensors/],
  ["model.safetensors", toyFiles()["model.safetensors"]!.subarray(0, -4), /cut short/],
])("a folder with a bad %s is refused by name (%#)", async (file, content, message) => {
  const opened = loadPretrained(temporaryFolder({ ...toyFiles(), [file]: content }), temporaryFolder()).then(
    (base) => new Encoder(base, PAPER),
  );
  await expect(opened).rejects.toThrow(message);
  await expect(opened).rejects.toBeInstanceOf(InputError);
});

test.each([
  ["F16", [0x3c00, 0xc100, 0x0001], [1, -2.5, 2 ** -24]],
  ["BF16", [0x3f80, 0xc020, 0x0000], [1, -2.5, 0]],
])("%s weights are widened", (dtype, bits, values) => {
  const header = Buffer.from(JSON.stringify({ weight: { dtype, shape: [3], data_offsets: [0, 6] } }));
  const parts = [BigUint64Array.of(BigInt(header.length)), Uint8Array.from(header), Uint16Array.from(bits)];
  const folder = temporaryFolder({ file: Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer))) });
  expect([...new Safetensors(join(folder, "file")).floats("weight")]).toEqual(values);
});

test("a download that breaks off is not kept, and one that finishes is not repeated", async () => {
  const hub = await toyHub();
  vi.stubEnv("HF_ENDPOINT", hub.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  const cache = temporaryFolder();

  const failure = await loadPretrained("someone/toy", cache).catch((error) => error);
  expect(failure.message).toMatch(/model.safetensors of someone\/toy could not be downloaded/);
  expect(failure).not.toBeInstanceOf(InputError);
  expect(readdirSync(join(cache, "someone/toy")).sort()).toEqual(["config.json", "tokenizer.json"]);
  writeFileSync(join(cache, "someone/toy/model.safetensors.1.draft"), "left by a process that was killed");
  hub.breaks = false;
  await loadPretrained("someone/toy", cache);
  expect(readdirSync(join(cache, "someone/toy")).sort()).toEqual(Object.keys(toyFiles()).sort());
  hub.close();
  await expectReferenceOutputs("bert", "someone/toy", cache);
});
