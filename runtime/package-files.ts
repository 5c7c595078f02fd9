import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Found by the package's own name, so that it is the same from the source and from `dist/`.
const root = dirname(createRequire(import.meta.url).resolve("dramatis/package.json"));

/** The path of a file that ships with the package, such as `dist/runtime/extract/worker.js`. */
export const packageFile = (path: string): string => join(root, path);

/** The compiled form of `operators/NAME/kernel`. */
export const loadKernel = (name: string): WebAssembly.Module =>
  new WebAssembly.Module(readFileSync(packageFile(`dist/kernels/${name}.wasm`)));
