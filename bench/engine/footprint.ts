import { execFile } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { total } from "../../operators/lists.js";

const output = async (program: string, ...args: string[]) => (await promisify(execFile)(program, args)).stdout;

/** In megabytes. The system takes mapped pages back when it needs them, so they are counted apart. */
export interface Memory {
  own: number;
  mapped: number;
}

/** Of a process and its children, on Linux. */
export async function memoryOf(pid: number): Promise<Memory> {
  const read = (path: string) => readFile(`/proc/${path}`, "utf8").catch(() => "");
  const threads = await readdir(`/proc/${pid}/task`).catch(() => []);
  const children = (await Promise.all(threads.map((thread) => read(`${pid}/task/${thread}/children`)))).join("");
  const statuses = await Promise.all([pid, ...(children.match(/\d+/g) ?? [])].map((each) => read(`${each}/status`)));
  const sum = (field: string) =>
    total(statuses, (status) => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1] ?? 0)) / 1024;
  return { own: sum("RssAnon"), mapped: sum("RssFile") };
}

export async function peakMemory({ pid, ended }: { pid: number; ended: Promise<unknown> }): Promise<Memory> {
  let peak = { own: 0, mapped: 0 };
  const over = ended.then(() => true);
  while (!(await Promise.race([over, sleep(500, false)]))) {
    const { own, mapped } = await memoryOf(pid);
    peak = { own: Math.max(peak.own, own), mapped: Math.max(peak.mapped, mapped) };
  }
  return peak;
}

export async function diskMegabytes(folder: string): Promise<number> {
  // ClickHouse may delete a part while it is being counted, and `du` then fails but still gives the total.
  return Number.parseInt(await output("du", "-sk", folder).catch(({ stdout }) => stdout)) / 1024;
}
