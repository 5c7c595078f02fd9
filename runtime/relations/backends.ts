import { createRequire } from "node:module";
import { totalmem } from "node:os";
import { resolve } from "node:path";
import util from "node:util";
import * as tf from "@tensorflow/tfjs-core";
// The Node build of tfjs-core registers no gradients. Loading this package is what does.
import "@tensorflow/tfjs-layers";
import { InputError, messageOf } from "../../schemas/errors.js";
import type { TrainerSetup } from "./trainer-setup.js";

export interface Backend {
  name: "cuda" | "webgpu" | "native" | "wasm";
  /** What training may use. A card's memory cannot be asked for, so there it is not limited. */
  memoryBytes: number;
}

type Choice = Pick<TrainerSetup, "backend" | "nativeTensorflow">;

/** The heap ends at 4 GiB, and cannot all be used. */
const WASM_MEMORY_BYTES = 3 * 2 ** 30;

const CANDIDATES: Record<Choice["backend"], Array<Backend["name"]>> = {
  auto: ["cuda", "webgpu", "native", "wasm"],
  gpu: ["cuda", "webgpu"],
  cuda: ["cuda"],
  webgpu: ["webgpu"],
  native: ["native"],
  wasm: ["wasm"],
};

/** These packages are optional, so they are loaded in a way that neither the compiler nor start-up depends on. */
const load = createRequire(import.meta.url);

async function activate(name: string): Promise<void> {
  if (!(await tf.setBackend(name))) throw new Error("it did not start");
  // A library with no kernels for the card loads without complaint, and fails only when it is used.
  const square = tf.tidy(() => tf.matMul(tf.ones([16, 16]), tf.ones([16, 16])));
  await square.data().finally(() => square.dispose());
}

/** Whether it is on a GPU. */
async function startTensorflow({ nativeTensorflow }: Choice): Promise<boolean> {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "3";
  // The package calls these, which Node 23 removed.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
  load(nativeTensorflow ? resolve(nativeTensorflow) : "@tensorflow/tfjs-node-gpu");
  await activate("tensorflow");
  return (tf.backend() as unknown as { isUsingGpuDevice: boolean }).isUsingGpuDevice;
}

/** `allowSoftware` is for tests: a device that only imitates a GPU is far slower than the other backends. */
export async function startWebGpu(allowSoftware = false): Promise<void> {
  const { create, globals } = load("webgpu") as { create(flags: string[]): WebGpu; globals: object };
  const gpu = create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("no adapter was found");
  const { description, device, architecture, isFallbackAdapter } = adapter.info;
  const isSoftware =
    isFallbackAdapter || /llvmpipe|swiftshader|software|basic.render/i.test(description + device + architecture);
  if (isSoftware && !allowSoftware) throw new Error(`the only adapter, ${device}, is a software one`);
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, "navigator", { value: { gpu, userAgent: "Node.js" }, configurable: true });
  load("@tensorflow/tfjs-backend-webgpu");
  await activate("webgpu");
}

interface WebGpu {
  requestAdapter(options: object): Promise<{
    info: Record<"description" | "device" | "architecture", string> & { isFallbackAdapter?: boolean };
  } | null>;
}

const STARTERS: Record<Backend["name"], (choice: Choice) => Promise<number>> = {
  async cuda(choice) {
    if (!(await startTensorflow(choice))) throw new Error("TensorFlow found no CUDA device");
    return Infinity;
  },
  async webgpu() {
    await startWebGpu();
    return Infinity;
  },
  async native(choice) {
    process.env.CUDA_VISIBLE_DEVICES = "-1";
    await startTensorflow(choice);
    return Math.min(totalmem(), process.constrainedMemory() || Infinity);
  },
  async wasm() {
    load("@tensorflow/tfjs-backend-wasm");
    await activate("wasm");
    return WASM_MEMORY_BYTES;
  },
};

/** Starts the first backend of those asked for that works here. */
export async function startBackend(choice: Choice): Promise<Backend> {
  // This also silences the library's advice and warnings.
  tf.enableProdMode();
  const causes: string[] = [];
  for (const name of CANDIDATES[choice.backend]) {
    try {
      return { name, memoryBytes: await STARTERS[name](choice) };
    } catch (error) {
      causes.push(`${name}: ${messageOf(error).split("\n")[0]!.trim()}`);
    }
  }
  throw new InputError(`--backend ${choice.backend} cannot be used on this machine (${causes.join("; ")})`);
}
