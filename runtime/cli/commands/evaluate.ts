import { Command, Option } from "commander";
import type { EvaluateOptions } from "../../personas/evaluate.js";
import { fitPlanOf, fittingCommand } from "../../personas/fit-options.js";
import { relationsCommand } from "../../relations/evaluate-command.js";
import { settingsOf } from "../command.js";
import { print } from "../output.js";

const personas = fittingCommand(
  "personas",
  "fit personas to the film corpus and score them as the paper does",
  "average",
)
  .argument("<corpus>", "a CMU Movie Summary Corpus folder")
  .option("--tuples <file>", "fit this file, as `fit` would, in place of extracting the plots")
  .addOption(
    new Option("--assignments <file>", "score these JSON Lines from `fit` or `export`").conflicts(["tuples", "seeds"]),
  )
  .option("--json", "print the scores as JSON")
  .action(async (corpus: string, options: EvaluateOptions & { json?: boolean }, parsed: Command) => {
    const { evaluatePersonas, scoresTable } = await import("../../personas/evaluate.js");
    const scores = await evaluatePersonas(corpus, options, fitPlanOf(parsed), settingsOf(parsed));
    await print(options.json ? `${JSON.stringify(scores)}\n` : scoresTable(scores));
  });

export default new Command("evaluate")
  .description("measure a model as its paper does")
  .addCommand(personas)
  .addCommand(relationsCommand);
