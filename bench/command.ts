import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Consumer, Log } from "../pipelines/log.js";
import { packageFile } from "../runtime/package-files.js";
import { lagOf } from "../runtime/commands/status.js";

/** Prints the process's use of resources, its threads included, whenever it is sent SIGUSR2 and as it exits. */
const REPORT_USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  const report = () => console.log(JSON.stringify(process.resourceUsage()));
  if (isMainThread) process.on("SIGUSR2", report).on("exit", report);`;

export interface Usage {
  cpuSeconds: number;
  peakMegabytes: number;
}

function usageIn(line: string): Usage {
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(line) as NodeJS.ResourceUsage;
  return { cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMegabytes: maxRSS / 1024 };
}

/** Starts the command. `ended` gives its usage at each call of `mark`, and last at its end. */
export function startCommand(...args: string[]) {
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, packageFile("dist/runtime/cli/main.js"), ...args]);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]).then(
    ([output, errors, [status, signal]]) => {
      if (status !== 0) throw new Error(`dramatis ${args.join(" ")} ended with ${status ?? signal}:\n${errors}`);
      return output
        .split("\n")
        .filter((line) => line.includes("maxRSS"))
        .map(usageIn);
    },
  );
  return { pid: child.pid!, ended, mark: () => child.kill("SIGUSR2"), stop: () => child.kill("SIGTERM") };
}

/** Runs the command to its end. `seconds` is on the wall clock. */
export async function runCommand(...args: string[]): Promise<Usage & { seconds: number }> {
  const began = performance.now();
  const usage = (await startCommand(...args).ended).at(-1)!;
  return { ...usage, seconds: (performance.now() - began) / 1000 };
}

export const cpuSecondsOf = async (...args: string[]): Promise<number> => (await runCommand(...args)).cpuSeconds;

export async function untilLagIsAtMost(
  log: Log,
  role: Consumer,
  lag: number,
  running: Promise<unknown>,
): Promise<void> {
  while ((await lagOf(log, role)) > lag) await Promise.race([sleep(250), running]);
}
