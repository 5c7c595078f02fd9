import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Settings } from "../../runtime/settings/schema.js";
import { toolCache } from "../support/installed.js";

const run = promisify(execFile);

/** Produces lines of `key<TAB>value`. librdkafka's default partitioner is not the one that dramatis uses. */
export async function kcat(settings: Settings, topic: string, lines: string[], ...options: string[]): Promise<void> {
  const target = ["-P", "-b", String(settings.kafka), "-t", settings.topicPrefix + topic, "-K", "\t", "-Z"];
  const running = run("kcat", [...target, ...options]);
  running.child.stdin!.end(`${lines.join("\n")}\n`);
  await running;
}

/** Runs a script of test/cluster, and gives the JSON that it printed. */
export async function python(script: string, ...args: string[]): Promise<any> {
  const { stdout } = await run(join(toolCache, "kafka-python/bin/python"), [join("test/cluster", script), ...args]);
  return JSON.parse(stdout);
}
