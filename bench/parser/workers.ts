import type { Row } from "../row.js";
import { readSummaries, timeExtract } from "./summaries.js";

/** On the wall clock, so it needs two idle cores. */
export default function workerRows(): Row[] {
  const summaries = readSummaries();
  const [one, two] = [timeExtract(summaries, 1).wall, timeExtract(summaries, 2).wall];
  const common = { through: "command line", input: `${summaries.length} plot summaries` };
  return [
    { feature: "extract, one worker", ...common, value: one, unit: "s" },
    { feature: "extract, two workers", ...common, value: two, unit: "s" },
    { feature: "extract, two workers", ...common, value: Number((one / two).toFixed(2)), unit: "times one worker" },
  ];
}
