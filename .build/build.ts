import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buildCommand } from "./command.js";
import { compileKernels } from "./kernels.js";
import { buildPage } from "./page.js";
import { writeRecordTypes } from "./record-types.js";

const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");

writeRecordTypes();
await compileKernels();
buildPage();
execFileSync(process.execPath, [tsc, "-p", ".build/tsconfig.json"], { stdio: "inherit" });
await buildCommand();
