import { expect, test } from "vitest";
import { probeCuda, startBackend } from "../../../runtime/relations/backends.js";
import { temporaryFolder } from "../../support/folders.js";

/** Does what TensorFlow 2.9 does on a card that is newer than its kernels. */
const COMPILING_ADDON = `
  if (process.env.TF_CPP_MIN_LOG_LEVEL <= 1) require("node:fs").writeSync(2,
    "W gpu_device.cc:1943] TensorFlow was not built with CUDA kernel binaries compatible with compute capability 9.0.\\n");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`;

test("a card that TensorFlow has no kernels for is given up in time, with TensorFlow's warning", async () => {
  const nativeTensorflow = temporaryFolder({ "index.js": COMPILING_ADDON });
  await expect(probeCuda({ nativeTensorflow }, 10)).rejects.toThrow(/after 10 s: .*compute capability 9\.0/);
});

test("auto says why it passed over each faster backend", async () => {
  const nativeTensorflow = temporaryFolder({ "index.js": 'throw new Error("no libtensorflow")' });
  const { passedOver } = await startBackend({ backend: "auto", nativeTensorflow });
  expect(passedOver[0]).toBe("cuda: no libtensorflow");
});
