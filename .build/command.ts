import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { build, type Plugin } from "esbuild";

/** Node takes longer to find these libraries' hundreds of files than `--help` or `status` takes to do its work. */
const INLINED = ["commander", "rxjs", "zod", "@hono/zod-openapi"];

/** Its translations are half of zod, and English is imported apart from them. */
const withoutTranslations: Plugin = {
  name: "without translations",
  setup: (bundler) => bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "export {};" })),
};

/** Bundles a program into its folder of `dist`. What it imports on demand stays in chunks of its own. */
async function bundle(entry: string): Promise<void> {
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const outdir = join("dist", dirname(entry));
  rmSync(join(outdir, "chunks"), { recursive: true, force: true });
  await build({
    entryPoints: [entry],
    outdir,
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

/** Bundles the `dramatis` command, and the extraction worker, which each thread must load again. */
export async function buildCommand(): Promise<void> {
  await Promise.all(["runtime/cli/main.ts", "runtime/extract/worker.ts"].map(bundle));
}
