import { copyFileSync } from "node:fs";
import { buildSync } from "esbuild";

const FONTS = ["inter", "source-serif-4"];

/** Bundles the page with its libraries and fonts into `dist/page`, so that it loads nothing from other hosts. */
export function buildPage(): void {
  buildSync({
    entryPoints: ["index.html", "icon.svg", "main.ts", "style.css"].map((file) => `dashboards/page/${file}`),
    loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
    assetNames: "fonts/[name]",
    outdir: "dist/page",
    bundle: true,
    minify: true,
    format: "esm",
    logLevel: "warning",
  });
  for (const font of FONTS) {
    copyFileSync(`node_modules/@fontsource-variable/${font}/LICENSE`, `dist/page/fonts/${font}-licence.txt`);
  }
}
