import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const output = async (program: string, ...args: string[]) => (await promisify(execFile)(program, args)).stdout;

/** Resident memory of a process and its children. It counts the pages of the log that are mapped. */
export async function memoryMegabytes(pid: number): Promise<number> {
  const rows = (await output("ps", "-A", "-o", "pid=,ppid=,rss=")).trim().split("\n");
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  return (
    processes.reduce((sum, [own, parent, kilobytes]) => sum + (own === pid || parent === pid ? kilobytes! : 0), 0) /
    1024
  );
}

export async function peakMemoryMegabytes({ pid, ended }: { pid: number; ended: Promise<unknown> }): Promise<number> {
  let peak = 0;
  const over = ended.then(() => true);
  while (!(await Promise.race([over, sleep(500, false)]))) peak = Math.max(peak, await memoryMegabytes(pid));
  return peak;
}

export async function diskMegabytes(folder: string): Promise<number> {
  // ClickHouse may delete a part while it is being counted, and `du` then fails but still gives the total.
  return Number.parseInt(await output("du", "-sk", folder).catch(({ stdout }) => stdout)) / 1024;
}
