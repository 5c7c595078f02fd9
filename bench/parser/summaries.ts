import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { jsonLines } from "../../runtime/json-lines.js";
import { packageFile } from "../../runtime/package-files.js";
import { corpora } from "../row.js";

const ONE_SUMMARY_IN = 5;

interface Summary {
  id: string;
  text: string;
}

export function readSummaries(): Summary[] {
  const lines = readFileSync(join(corpora, "cmu/plot_summaries.txt"), "utf8").trimEnd().split("\n");
  return lines
    .filter((_, index) => index % ONE_SUMMARY_IN === 1)
    .map((line) => ({ id: line.slice(0, line.indexOf("\t")), text: line.slice(line.indexOf("\t") + 1) }));
}

/** The seconds that all of `dramatis extract` takes, with its start and every thread. */
export function timeExtract(summaries: Summary[], workers: number): { wall: number; cpu: number } {
  const folder = mkdtempSync(join(tmpdir(), "dramatis-bench-"));
  try {
    const file = join(folder, "summaries.jsonl");
    writeFileSync(file, jsonLines(summaries));
    const command = [
      packageFile("dist/runtime/cli/main.js"),
      "extract",
      file,
      "--kind=summary",
      `--workers=${workers}`,
    ];
    const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null';
    const { status, stderr } = spawnSync("bash", ["-c", script, "bash", process.execPath, ...command], {
      encoding: "utf8",
      env: { ...process.env, LC_ALL: "C" },
    });
    if (status !== 0) throw new Error(`dramatis extract failed: ${stderr}`);
    const [wall, user, system] = stderr.trimEnd().split(/\s/).slice(-3).map(Number);
    return { wall: wall!, cpu: user! + system! };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
