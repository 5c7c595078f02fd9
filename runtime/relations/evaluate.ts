import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type RelationScores, scoreEncoder } from "../../operators/relations/evaluation/evaluate.js";
import { matchLabels, type PairLabel } from "../../operators/relations/evaluation/pair-labels.js";
import { type Split, splitDialogue } from "../../operators/relations/evaluation/split.js";
import type { Bigram } from "../../operators/relations/pairs/pairs.js";
import { readTable } from "../../operators/scripts/tables/table.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { textIn } from "../ingest/files.js";
import type { ReadOptions } from "../ingest/options.js";
import type { Settings } from "../settings/schema.js";
import type { StepListener } from "./local-trainer.js";
import { readDialogue, type Scope } from "./read-dialogue.js";
import { TrainerProcess } from "./trainer-process.js";
import { trainerSetup } from "./trainer-setup.js";

export interface EvaluationOptions extends ReadOptions {
  scope: Scope;
  labels?: string;
}

export interface RelationEvaluation extends RelationScores {
  encoder: string;
  loss: string;
  backend: string;
  steps: number;
  trainingSeconds: number;
}

const labelTable = {
  headings: { subject: ["subject"], object: ["object"], label: ["label", "cluster"], series: ["series|document"] },
  required: ["subject", "object", "label"] as const,
};

async function readLabels(file: string): Promise<PairLabel[]> {
  try {
    const rows = [...readTable(await textIn(file), labelTable)];
    return rows.flatMap(({ series, subject, object, label }) =>
      subject && object && label ? [{ series, subject, object, label }] : [],
    );
  } catch (error) {
    throw new InputError(`${file} cannot be read as a table of subject, object and label: ${messageOf(error)}`);
  }
}

/** Holds out every fifth episode, or every fifth scene where each episode has pairs of its own. */
export async function readSplit(folder: string, options: EvaluationOptions, minBigrams: number): Promise<Split> {
  const { documents, pairs } = await readDialogue(folder, options.scope, options);
  const heldOut = new Set(documents.filter((_, index) => index % 5 === 4));
  const isHeldOut = ({ document, scene }: Bigram) =>
    options.scope === "series" ? heldOut.has(document) : scene % 5 === 4;
  const split = splitDialogue(pairs, isHeldOut, minBigrams);
  if (split.scored.length >= 2) return split;
  const unit = options.scope === "series" ? "episode" : "scene";
  throw new InputError(
    `${folder} has too little dialogue: at least two pairs must speak both in a fifth ${unit} and in the others`,
  );
}

export async function evaluateRelations(
  folder: string,
  options: EvaluationOptions,
  settings: Settings,
  onStep?: StepListener,
): Promise<RelationEvaluation> {
  const given = options.labels === undefined ? [] : await readLabels(options.labels);
  const split = await readSplit(folder, options, settings.minPairBigrams);
  const labels = matchLabels(given, split.pairs);
  if (options.labels !== undefined && labels.size === 0)
    throw new InputError(`no row of ${options.labels} names a pair of ${folder}`);
  const scratch = mkdtempSync(join(tmpdir(), "dramatis-relations-"));
  let trainer: TrainerProcess | undefined;
  try {
    trainer = new TrainerProcess(trainerSetup(settings, scratch), onStep);
    const backend = await trainer.prepare();
    const { checkpoint, steps, seconds } = await trainer.train(split.lesson);
    const scores = await scoreEncoder(trainer, checkpoint, split, labels);
    return {
      ...scores,
      encoder: settings.encoder,
      loss: settings.relationLoss,
      backend,
      steps,
      trainingSeconds: seconds,
    };
  } finally {
    trainer?.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
