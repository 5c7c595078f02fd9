import { type Command, Option } from "commander";
import { command, settingsOf } from "../cli/command.js";
import { print } from "../cli/output.js";
import { ProgressLine } from "../cli/progress.js";
import { withReadOptions } from "../ingest/options.js";
import { encoderSettings } from "../settings/relations.js";
import type { EvaluationOptions, RelationEvaluation } from "./evaluate.js";

function describe({ silhouettes, ...result }: RelationEvaluation): string {
  const figure = (value: number | null) => value?.toFixed(3) ?? "none";
  const labelled = (value: number | null) => (result.labelledPairs > 0 ? figure(value) : "needs --labels");
  return `${result.encoder} encoder, ${result.loss} loss, on ${result.backend}: ${result.trainingBigrams} bigrams, ${result.steps} steps, ${Math.ceil(result.trainingSeconds)} s
${result.heldOutBigrams} held-out bigrams of ${result.pairs} pairs; ${result.labelledPairs} labelled pairs

accuracy                         ${figure(result.accuracy)}
  of TF-IDF                      ${figure(result.tfIdfAccuracy)}
  of the most frequent pair      ${figure(result.majorityAccuracy)}
inverseCosine                    ${figure(result.inverseCosine)}
silhouette, bigrams by pair      ${figure(silhouettes.bigramsByPair)}
silhouette, bigrams by label     ${labelled(silhouettes.bigramsByLabel)}
silhouette, composites by label  ${labelled(silhouettes.compositesByLabel)}
`;
}

async function evaluate(folder: string, flags: EvaluationOptions & { json?: boolean }, parsed: Command): Promise<void> {
  const settings = settingsOf(parsed);
  const { evaluateRelations } = await import("./evaluate.js");
  let progress: ProgressLine | undefined;
  const onStep = (steps: number, totalSteps: number) =>
    (progress ??= new ProgressLine("steps")).update(steps, totalSteps);
  const result = await evaluateRelations(folder, { ...flags, data: settings.data }, settings, onStep).finally(() =>
    progress?.clear(),
  );
  await print(flags.json ? `${JSON.stringify(result)}\n` : describe(result));
}

export const relationsCommand = withReadOptions(
  command("relations", "train on a series with every fifth episode held out, and score the vectors", encoderSettings),
)
  .argument("<folder>", "the scripts of one series")
  .option("--labels <file>", "a CSV of subject, object, label and perhaps series, for the silhouettes by label")
  .addOption(
    new Option("--scope <scope>", "episode counts pairs within each script, and holds out every fifth scene")
      .choices(["series", "episode"])
      .default("series"),
  )
  .option("--json", "print one JSON object")
  .action(evaluate);
