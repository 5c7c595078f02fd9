import { buildSync } from "esbuild";

/** Bundles the page with its libraries into `dist/page`, so that it loads nothing from other hosts. */
export function buildPage(): void {
  buildSync({
    entryPoints: ["index.html", "icon.svg", "main.ts", "style.css"].map((file) => `dashboards/page/${file}`),
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: "dist/page",
    bundle: true,
    minify: true,
    format: "esm",
    logLevel: "warning",
  });
}
