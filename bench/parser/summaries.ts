import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonLines } from "../../runtime/json-lines.js";
import { runCommand } from "../command.js";
import { type Plot, readPlots } from "../plots.js";
import { inScratchFolder } from "../scratch.js";

const ONE_SUMMARY_IN = 5;

export const readSummaries = (): Plot[] => readPlots().filter((_, index) => index % ONE_SUMMARY_IN === 1);

/** What all of `dramatis extract` takes, with its start and every thread. */
export const timeExtract = (summaries: Plot[], workers: number) =>
  inScratchFolder((folder) => {
    const file = join(folder, "summaries.jsonl");
    writeFileSync(file, jsonLines(summaries));
    return runCommand("extract", file, "--kind=summary", `--workers=${workers}`);
  });
