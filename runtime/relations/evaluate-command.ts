import { type Command, Option } from "commander";
import type { KindScores } from "../../operators/relations/evaluation/kind-scores.js";
import { command, settingsOf } from "../cli/command.js";
import { print } from "../cli/output.js";
import { ProgressLine } from "../cli/progress.js";
import { withReadOptions } from "../ingest/options.js";
import { extractSettings } from "../settings/engine.js";
import { encoderSettings } from "../settings/relations.js";
import type { EvaluationOptions, RelationEvaluation } from "./evaluate.js";

const figure = (value: number | null) => value?.toFixed(3) ?? "none";

const kindsLine = (scores: KindScores | null, otherwise: string) =>
  scores
    ? `accuracy ${figure(scores.accuracy)} (commonest kind ${figure(scores.majorityAccuracy)}), macro F1 ${figure(scores.macroF1)}, on ${scores.pairs} pairs`
    : otherwise;

function describe({ kinds, silhouettes, training, ...result }: RelationEvaluation): string {
  const labelled = (value: number | null) => (result.labelledPairs > 0 ? figure(value) : "needs --labels");
  const trained = training
    ? `, ${training.objective} loss, on ${training.backend}: ${training.bigrams} bigrams, ${training.steps} steps, ${Math.ceil(training.seconds)} s`
    : ", with the shipped weights";
  return `${result.encoder} encoder${trained}
${result.pairs} pairs, ${result.labelledPairs} of them labelled; ${result.heldOutBigrams} held-out bigrams

kinds, against stated ties       ${kindsLine(kinds.stated, "no tie is stated")}
kinds, against the labels        ${kindsLine(kinds.labelled, "needs --labels that are kinds")}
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
  command("relations", "score the kinds of relationship and the vectors of a folder's pairs", {
    ...extractSettings,
    ...encoderSettings,
  }),
)
  .argument("<folder>", "the scripts or summaries of one series")
  .option("--labels <file>", "a CSV of subject, object, label and perhaps series. A label may be a kind")
  .addOption(
    new Option("--scope <scope>", "episode counts pairs within each document, and holds out every fifth scene")
      .choices(["series", "episode"])
      .default("series"),
  )
  .option("--json", "print one JSON object")
  .action(evaluate);
