import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { totalmem } from "node:os";
import { join, resolve } from "node:path";
import util from "node:util";
import * as tf from "@tensorflow/tfjs-core";
// The Node build of tfjs-core registers no gradients. Loading this package is what does.
import "@tensorflow/tfjs-layers";
import { InputError, messageOf } from "../../schemas/errors.js";
import { packageFile } from "../package-files.js";
import type { TrainerSetup } from "./trainer-setup.js";

export interface Backend {
  name: "cuda" | "webgpu" | "native" | "wasm";
  /** What training may use. A card's memory cannot be asked for, so there it is not limited. */
  memoryBytes: number;
  /** Why each backend that was preferred to this one could not be used. */
  passedOver: string[];
}

type Choice = Pick<TrainerSetup, "backend" | "nativeTensorflow">;

/** The heap ends at 4 GiB, and cannot all be used. */
const WASM_MEMORY_BYTES = 3 * 2 ** 30;

/** Far longer than CUDA takes to start. For a card that it has no kernels for, it compiles them for half an hour. */
const PROBE_SECONDS = 60;
const ADDON = "@tensorflow/tfjs-node-gpu";
/** TensorFlow's reasons for being slow on a card, or for not using it. */
const CUDA_WARNING =
  /TensorFlow was not built with CUDA kernel.*|Could not load dynamic library '[^']+'|failed call to cuInit.*/;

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

type AddonChoice = Pick<Choice, "nativeTensorflow">;

function findAddon({ nativeTensorflow }: AddonChoice): string {
  if (nativeTensorflow) return load.resolve(resolve(nativeTensorflow));
  const folder = load.resolve
    .paths(ADDON)
    ?.map((path) => join(path, ADDON))
    .find(existsSync);
  if (!folder) throw new Error(`${ADDON} is not installed, as when npm could not download libtensorflow`);
  if (!existsSync(join(folder, "lib"))) throw new Error(`${ADDON} is not built, as when npm blocks its install script`);
  return folder;
}

async function startTensorflow(choice: AddonChoice): Promise<void> {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "3";
  // The package calls these, which Node 23 removed.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
  load(findAddon(choice));
  await activate("tensorflow");
}

export async function startCuda(choice: AddonChoice): Promise<void> {
  await startTensorflow(choice);
  const { isUsingGpuDevice } = tf.backend() as unknown as { isUsingGpuDevice: boolean };
  if (!isUsingGpuDevice) throw new Error("TensorFlow found no CUDA device");
}

/** Tries CUDA in another process, since nothing can interrupt it in this one. */
export async function probeCuda(choice: AddonChoice, seconds = PROBE_SECONDS): Promise<void> {
  const probe = [packageFile("dist/runtime/relations/cuda-probe.js"), String(seconds), findAddon(choice)];
  try {
    await util.promisify(execFile)(process.execPath, probe, { env: { ...process.env, TF_CPP_MIN_LOG_LEVEL: "1" } });
  } catch (error) {
    const { stdout = "", stderr = "", signal } = error as { stdout?: string; stderr?: string; signal?: string };
    const ending = signal === "SIGKILL" ? `it had not started after ${seconds} s` : `it crashed with ${signal}`;
    const warning = CUDA_WARNING.exec(stderr)?.[0];
    throw new Error([signal ? ending : stdout.split("\n")[0], warning].filter(Boolean).join(": "), { cause: error });
  }
}

/** `allowSoftware` is for tests: a device that only imitates a GPU is far slower than the other backends. */
export async function startWebGpu(allowSoftware = false): Promise<void> {
  const { create, globals } = load("webgpu") as { create(flags: string[]): WebGpu; globals: object };
  const gpu = create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("no adapter was found (in a container, NVIDIA_DRIVER_CAPABILITIES must have graphics)");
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
    await probeCuda(choice);
    await startCuda(choice);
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
  const passedOver: string[] = [];
  for (const name of CANDIDATES[choice.backend]) {
    try {
      return { name, memoryBytes: await STARTERS[name](choice), passedOver };
    } catch (error) {
      passedOver.push(`${name}: ${messageOf(error).split("\n")[0]!.trim()}`);
    }
  }
  throw new InputError(`--backend ${choice.backend} cannot be used on this machine (${passedOver.join("; ")})`);
}
