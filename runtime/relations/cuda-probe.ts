// A program that exits with 0 once TensorFlow has computed on a CUDA device. Arguments: its time limit, and the addon.
import { Worker } from "node:worker_threads";
import { messageOf } from "../../schemas/errors.js";
import { startCuda } from "./backends.js";

const [seconds, nativeTensorflow] = process.argv.slice(2);

// The main thread may be stuck in native code, and the parent may be gone.
const watchdog = `setTimeout(() => process.kill(process.pid, "SIGKILL"), ${1000 * Number(seconds)})`;
new Worker(watchdog, { eval: true }).unref();

await startCuda({ nativeTensorflow }).catch((error: unknown) => {
  console.log(messageOf(error));
  process.exitCode = 1;
});
