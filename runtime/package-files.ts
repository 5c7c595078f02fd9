import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";

// Found by the package's own name, so that it is the same from the source and from `dist/`.
const root = dirname(createRequire(import.meta.url).resolve("dramatis/package.json"));

/** The path of a file that ships with the package, such as `dist/runtime/extract/worker.js`. */
export const packageFile = (path: string): string => join(root, path);

/** Compiles WebAssembly that may use relaxed SIMD, which Node has behind a flag until version 21. */
export function compileKernel(binary: BufferSource): WebAssembly.Module {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");
  return new WebAssembly.Module(binary);
}

export const packageManifest = (): { version: string; description: string } =>
  JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

/** The compiled form of `operators/NAME/kernel`. */
export const loadKernel = (name: string): WebAssembly.Module =>
  compileKernel(readFileSync(packageFile(`dist/kernels/${name}.wasm`)));
