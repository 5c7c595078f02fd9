import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { OLDEST_CLICKHOUSE } from "../../runtime/analytics/release.js";
import { packageFile } from "../../runtime/package-files.js";
import { toolCache } from "./installed.js";

declare module "vitest" {
  interface ProvidedContext {
    onOldestClickHouse?: boolean;
  }
}

export async function startOldestClickHouse(folder: string) {
  const python = join(toolCache, `clickhouse-${OLDEST_CLICKHOUSE}/bin/python`);
  const front = spawn(python, [packageFile("test/support/clickhouse-front.py"), folder], {
    stdio: ["ignore", "pipe", "inherit", "pipe"],
  });
  const exited = once(front, "exit");
  const failed = exited.then(() => Promise.reject(new Error("ClickHouse did not start: run .ci/install-clickhouse")));
  const [line] = await Promise.race([once(front.stdout, "data"), failed]);
  return { url: String(line).trim(), close: () => (front.stdio[3]!.destroy(), exited) };
}
