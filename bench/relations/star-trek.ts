import { join } from "node:path";
import type { Split } from "../../operators/relations/evaluation/split.js";
import { LOSSES } from "../../operators/relations/model/presets.js";
import { readSplit } from "../../runtime/relations/evaluate.js";
import { corpora, type Row } from "../row.js";
import { trialRows } from "./trial.js";

export const splitOf = (series: string): Promise<Split> =>
  readSplit(join(corpora, "startrek", series), { scope: "series" }, 5);

export default async function starTrek(): Promise<Row[]> {
  const rows = await trialRows("TNG", await splitOf("TNG"), { backend: "wasm" });
  rows.push(...(await trialRows("TNG", await splitOf("TNG"), { backend: "wasm", encoder: "tiny" })));
  for (const series of ["TNG", "DS9", "ENT", "TOS"]) {
    const split = await splitOf(series);
    for (const relationLoss of LOSSES)
      rows.push(...(await trialRows(series, split, { backend: "native", relationLoss })));
  }
  return rows;
}
