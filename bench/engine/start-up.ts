import { execFileSync } from "node:child_process";
import { packageFile } from "../../runtime/package-files.js";
import type { Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { medianSeconds } from "../timing.js";

const node = (...args: string[]) => execFileSync(process.execPath, args, { maxBuffer: Infinity });

/** Gives bytes, because an export can be longer than a string may be. */
export const dramatis = (...args: string[]): Buffer => node(packageFile("dist/runtime/cli/main.js"), ...args);

export const commandMs = async (...args: string[]): Promise<number> =>
  1000 * (await medianSeconds(9, () => dramatis(...args)));

export default (): Promise<Row[]> =>
  inScratchFolder(async (data) => {
    const demo = String(dramatis("demo", "--until-idle", "--data", data));
    const [first, all] = [/after ([\d.]+) s/, /in ([\d.]+) s\.\n$/].map((pattern) => Number(pattern.exec(demo)![1]));
    const bareNode = { name: "Node with no program", value: 1000 * (await medianSeconds(9, () => node("-e", ""))) };
    const row = { through: "command line", input: "the samples" };
    return [
      { ...row, feature: "--help", input: "", value: await commandMs("--help"), unit: "ms", peer: bareNode },
      { ...row, feature: "demo, first personas", value: first!, unit: "s" },
      { ...row, feature: "demo, to the summary", value: all!, unit: "s" },
      { ...row, feature: "status", value: await commandMs("status", "--data", data), unit: "ms" },
      {
        ...row,
        feature: "export assignments",
        value: await commandMs("export", "assignments", "--data", data),
        unit: "ms",
      },
    ];
  });
