import { readPlots } from "../plots.js";
import type { Row } from "../row.js";
import { timeExtract } from "./summaries.js";

/** On the wall clock, so it needs two idle cores. */
export default async function workerRows(): Promise<Row[]> {
  const summaries = readPlots();
  const [one, two] = [(await timeExtract(summaries, 1)).seconds, (await timeExtract(summaries, 2)).seconds];
  const common = { through: "command line", input: `${summaries.length} plot summaries` };
  return [
    { feature: "extract, one worker", ...common, value: one, unit: "s" },
    { feature: "extract, two workers", ...common, value: two, unit: "s" },
    { feature: "extract, two workers", ...common, value: Number((one / two).toFixed(2)), unit: "times one worker" },
  ];
}
