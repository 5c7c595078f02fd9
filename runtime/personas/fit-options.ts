import { type Command, InvalidArgumentError, Option } from "commander";
import type { FitPlan } from "../../operators/personas/fitting/batch-fit.js";
import { shapeOf } from "../../operators/personas/sampler/model.js";
import { command, settingsOf } from "../cli/command.js";
import { personaModelSettings } from "../settings/personas.js";
import { integer } from "../settings/values.js";

const count = (least: number, most: number) => (text: string) => {
  const { data } = integer(least, most).safeParse(text);
  if (data === undefined) throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  return data;
};

/** A command that fits personas in a batch. `seeds` says what it does with several. */
export const fittingCommand = (name: string, description: string, seeds: string): Command =>
  command(name, description, personaModelSettings)
    .addOption(
      new Option("--preset <name>", "paper has the paper's 1,000 words and its sampling schedule")
        .choices(["default", "paper"])
        .default("default"),
    )
    .option(
      "--rounds <n>",
      "rounds of EM from which the sampler starts; 0 starts it at random (default: 150)",
      count(0, 1e6),
    )
    .option("--sweeps <n>", "Gibbs sweeps in all (default: 100, or 11000 with --preset paper)", count(0, 1e7))
    .option("--seeds <n>", `fit this many seeds in parallel, and ${seeds}`, count(1, 64), 1);

export function fitPlanOf(parsed: Command): FitPlan {
  const settings = settingsOf(parsed);
  const { preset, rounds, sweeps } = parsed.opts<FitPlan>();
  return { shape: shapeOf(settings), seed: settings.seed, preset, rounds, sweeps };
}
