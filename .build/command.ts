import { readFileSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

/** Node takes longer to find these libraries' hundreds of files than `--help` or `status` takes to do its work. */
const INLINED = ["commander", "rxjs", "zod", "@hono/zod-openapi"];

/** Bundles the `dramatis` command. What it imports on demand stays in chunks of its own. */
export function buildCommand(): void {
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  rmSync("dist/runtime/cli/chunks", { recursive: true, force: true });
  buildSync({
    entryPoints: ["runtime/cli/main.ts"],
    outdir: "dist/runtime/cli",
    chunkNames: "chunks/[name]-[hash]",
    external: Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !INLINED.includes(name)),
    bundle: true,
    splitting: true,
    platform: "node",
    mainFields: ["module", "main"],
    format: "esm",
    // CommonJS libraries call `require` for Node's own modules.
    banner: { js: "const require = process.getBuiltinModule;" },
    logLevel: "warning",
  });
}
