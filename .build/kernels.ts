import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

// Warning 112 is about v128 parameters at the module boundary, and also fires for those between kernel files.
export const KERNEL_OPTIONS = [
  "-O3",
  "--noAssert",
  "--runtime",
  "stub",
  "--enable",
  "simd,relaxed-simd",
  "--use",
  "abort=",
  "--disableWarning",
  "112",
];

const modified = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Compiles each `operators/NAME/kernel/index.ts`, which is AssemblyScript, to `dist/kernels/NAME.wasm`. */
export async function compileKernels(): Promise<void> {
  for (const name of readdirSync("operators")) {
    const folder = join("operators", name, "kernel");
    const output = `dist/kernels/${name}.wasm`;
    if (!existsSync(folder)) continue;
    if (readdirSync(folder).every((file) => modified(join(folder, file)) < modified(output))) continue;
    const { main } = await import("assemblyscript/asc");
    const { error } = await main([join(folder, "index.ts"), "-o", output, ...KERNEL_OPTIONS], {
      stderr: process.stderr,
    });
    if (error) throw error;
  }
}
