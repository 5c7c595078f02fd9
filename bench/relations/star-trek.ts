import { join } from "node:path";
import type { Split } from "../../operators/relations/evaluation/split.js";
import { readSplit } from "../../runtime/relations/evaluate.js";
import { corpora, type Row } from "../row.js";
import { trialRows } from "./trial.js";

export const splitOf = (series: string): Promise<Split> =>
  readSplit(join(corpora, "startrek", series), { scope: "series" }, 5);

export default async function starTrek(): Promise<Row[]> {
  const [tng, ds9] = [await splitOf("TNG"), await splitOf("DS9")];
  return [
    ...(await trialRows("TNG", tng, { backend: "wasm", relationLoss: "inverse" })),
    ...(await trialRows("TNG", tng, { backend: "native", relationLoss: "inverse" })),
    ...(await trialRows("TNG", tng, { backend: "native", relationLoss: "em" })),
    ...(await trialRows("DS9", ds9, { backend: "native", relationLoss: "inverse" })),
    ...(await trialRows("DS9", ds9, { backend: "native", relationLoss: "em" })),
  ];
}
