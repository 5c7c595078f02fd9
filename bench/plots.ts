import { readFileSync } from "node:fs";
import { join } from "node:path";
import { corpora } from "./row.js";

export interface Plot {
  id: string;
  text: string;
}

/** The film corpus's summaries, without their metadata. */
export function readPlots(): Plot[] {
  const lines = readFileSync(join(corpora, "cmu/plot_summaries.txt"), "utf8").trimEnd().split("\n");
  return lines.map((line) => ({ id: line.slice(0, line.indexOf("\t")), text: line.slice(line.indexOf("\t") + 1) }));
}
