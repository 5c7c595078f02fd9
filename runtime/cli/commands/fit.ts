import type { Command } from "commander";
import { chunksOf } from "../../../operators/lists.js";
import { jsonLines, RECORDS_PER_WRITE } from "../../json-lines.js";
import { fitPlanOf, fittingCommand } from "../../personas/fit-options.js";
import { print } from "../output.js";

export default fittingCommand("fit", "fit personas to a file of tuples and print the assignments", "print the best")
  .argument("<file>", "JSON Lines, gzipped or not: each a document's ready tuples, or a record from `dramatis extract`")
  .action(async (file: string, { seeds }: { seeds: number }, parsed: Command) => {
    const plan = fitPlanOf(parsed);
    const { readTuples } = await import("../../personas/tuples-file.js");
    const { fitSeeds } = await import("../../personas/fit-seeds.js");
    const fits = await fitSeeds({ extractions: await readTuples(file), plan }, seeds);
    for (const { seed, perplexity } of fits)
      console.error(`seed ${seed}: held-out perplexity ${perplexity.toFixed(1)}`);
    const { assignments } = fits.reduce((best, fit) => (fit.perplexity < best.perplexity ? fit : best));
    for (const records of chunksOf(assignments, RECORDS_PER_WRITE)) await print(jsonLines(records));
  });
