import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { resolveAll } from "../../operators/archive/resolve-all.js";
import type { ResolvedScope } from "../../operators/archive/resolved-scope.js";
import { total } from "../../operators/lists.js";
import { kindVectors, paperVectors } from "../../operators/relations/evaluation/encoder-vectors.js";
import { type KindScores, scoreKinds } from "../../operators/relations/evaluation/kind-scores.js";
import { matchLabels, type PairLabel } from "../../operators/relations/evaluation/pair-labels.js";
import { guessesAtStatedTies, readCorpus } from "../../operators/relations/evaluation/read-corpus.js";
import { scoreVectors, type VectorScores } from "../../operators/relations/evaluation/silhouettes.js";
import { type Split, splitDialogue } from "../../operators/relations/evaluation/split.js";
import { pairKey } from "../../operators/relations/pairs/pair-keys.js";
import { type Bigram, bigramsIn } from "../../operators/relations/paper/dialogue.js";
import { inSpokenOrder } from "../../operators/relations/paper/training-set.js";
import type { TrainingReport } from "../../operators/relations/training/trainer.js";
import { readTable } from "../../operators/scripts/tables/table.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { KINDS } from "../../schemas/kinds.js";
import type { Cast, Extraction } from "../../schemas/records.js";
import { extractPaths } from "../extract/paths.js";
import { textIn } from "../ingest/files.js";
import type { ReadOptions } from "../ingest/options.js";
import { readPaths } from "../ingest/read-paths.js";
import type { Settings } from "../settings/schema.js";
import type { StepListener } from "./local-trainer.js";
import { shippedModel } from "./shipped-model.js";
import { TrainerProcess } from "./trainer-process.js";
import { trainerSetup } from "./trainer-setup.js";

export interface EvaluationOptions extends ReadOptions {
  /** Within what a name means one character. */
  scope: "series" | "episode";
  labels?: string;
}

export interface RelationEvaluation extends VectorScores {
  encoder: string;
  /** Against the ties that the texts state, with those hidden, and against the labels that are kinds. */
  kinds: { stated: KindScores | null; labelled: KindScores | null };
  pairs: number;
  labelledPairs: number;
  heldOutBigrams: number;
  /** Only the paper's encoder is trained. */
  training?: TrainingReport & { objective: string; backend: string; bigrams: number };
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

/** The documents of a folder, as one series or each by itself. One that cannot be read is an error. */
export async function readScopes(
  folder: string,
  options: EvaluationOptions,
  settings: Settings,
): Promise<ResolvedScope[]> {
  const series = options.scope === "series" ? (options.series ?? basename(resolve(folder))) : null;
  const extractions: Extraction[] = [];
  for await (const result of extractPaths([folder], options, settings)) {
    if ("cause" in result) throw new InputError(`${result.place}: ${result.cause}`);
    extractions.push({ ...result.extraction, series });
  }
  if (extractions.length === 0) throw new InputError(`no script or summary was found in ${folder}`);
  const casts: Cast[] = [];
  for await (const found of readPaths([folder], options)) {
    if (found.type === "cast") casts.push({ ...found.cast, series: series ?? found.cast.series });
  }
  return resolveAll(extractions, casts);
}

/** Holds out every fifth episode, or every fifth scene where each episode has pairs of its own. */
export function splitOf(scopes: ResolvedScope[], minBigrams: number): Split {
  const scripts = scopes.flatMap(({ documents }) => documents).filter(({ kind }) => kind === "script");
  const heldOut = new Set(scripts.filter((_, index) => index % 5 === 4).map(({ document }) => document));
  const isHeldOut = ({ document, scene }: Bigram) =>
    scopes[0]!.series === null ? scene % 5 === 4 : heldOut.has(document);
  return splitDialogue(scripts.flatMap(bigramsIn), isHeldOut, minBigrams);
}

async function scorePaper(split: Split, labels: Map<string, string>, settings: Settings, onStep?: StepListener) {
  const scratch = mkdtempSync(join(tmpdir(), "dramatis-relations-"));
  const trainer = new TrainerProcess(trainerSetup(settings, scratch), onStep);
  try {
    const { backend } = await trainer.prepare();
    const examples = inSpokenOrder(split.pairs.flatMap(({ known }) => known));
    const { checkpoint, ...report } = await trainer.train(null, examples);
    const training = { ...report, objective: settings.relationLoss, backend, bigrams: examples.length };
    return { ...(await scoreVectors(paperVectors(trainer, checkpoint, split), split, labels)), training };
  } finally {
    trainer.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

export async function evaluateRelations(
  folder: string,
  options: EvaluationOptions,
  settings: Settings,
  onStep?: StepListener,
): Promise<RelationEvaluation> {
  const { encoder, minPairBigrams } = settings;
  const given = options.labels === undefined ? [] : await readLabels(options.labels);
  const scopes = await readScopes(folder, options, settings);
  const split = splitOf(scopes, minPairBigrams);
  if (encoder === "paper" && split.scored.length < 2) {
    const unit = options.scope === "series" ? "episode" : "scene";
    throw new InputError(
      `${folder} has too little dialogue: at least two pairs must speak both in a fifth ${unit} and in the others`,
    );
  }
  const model = shippedModel();
  const { couples, records } = readCorpus(scopes, model, minPairBigrams);
  const wholes = records.filter(({ document }) => document === null);
  const labels = matchLabels(given, wholes);
  if (options.labels !== undefined && labels.size === 0)
    throw new InputError(`no row of ${options.labels} names a pair of ${folder}`);
  const answers = wholes.map((record) => {
    const words = labels.get(pairKey(record))?.toLowerCase().split(/\W+/) ?? [];
    return { truth: KINDS.filter((kind) => words.includes(kind)), kinds: record.kinds };
  });
  return {
    encoder,
    kinds: {
      stated: scoreKinds(guessesAtStatedTies(couples, model)),
      labelled: scoreKinds(answers.filter(({ truth }) => truth.length > 0)),
    },
    pairs: wholes.length,
    labelledPairs: labels.size,
    heldOutBigrams: total(split.scored, ({ heldOut }) => heldOut.length),
    ...(encoder === "paper"
      ? await scorePaper(split, labels, settings, onStep)
      : await scoreVectors(kindVectors(model, wholes), split, labels)),
  };
}
