import { readFileSync, rmSync } from "node:fs";
import { build, type Plugin } from "esbuild";

/** Node takes longer to find these libraries' hundreds of files than `--help` or `status` takes to do its work. */
const INLINED = ["commander", "rxjs", "zod", "@hono/zod-openapi"];

/** Its translations are half of zod, and English is imported apart from them. */
const withoutTranslations: Plugin = {
  name: "without translations",
  setup: (bundler) => bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "export {};" })),
};

/** Bundles the `dramatis` command. What it imports on demand stays in chunks of its own. */
export async function buildCommand(): Promise<void> {
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  rmSync("dist/runtime/cli/chunks", { recursive: true, force: true });
  await build({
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
    plugins: [withoutTranslations],
    logLevel: "warning",
  });
}
