import { z } from "zod";
import type { Agreement } from "../../operators/personas/fitting/agreement.js";
import type { FitPlan } from "../../operators/personas/fitting/batch-fit.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { topics } from "../../schemas/topics.js";
import { ProgressLine } from "../cli/progress.js";
import { extractPaths } from "../extract/paths.js";
import { linesIn } from "../ingest/files.js";
import { parseJson } from "../parse-json.js";
import type { Settings } from "../settings/schema.js";
import { fitSeeds } from "./fit-seeds.js";
import { meanScores, readGold, scorePersonas, type Scores } from "./gold.js";
import { readTuples } from "./tuples-file.js";

export interface EvaluateOptions {
  seeds: number;
  tuples?: string;
  assignments?: string;
}

const assignmentLine = z.object({ document: z.string(), character: z.string(), persona: z.int().min(0).nullable() });

async function readAssignments(file: string): Promise<Array<z.output<typeof assignmentLine>>> {
  const assignments = [];
  try {
    for await (const [line, number] of linesIn(file)) {
      const { data } = assignmentLine.safeParse(parseJson(line));
      if (!data) throw new Error(`line ${number} is no assignment: it needs a document, a character and a persona`);
      assignments.push(data);
    }
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
  return assignments;
}

async function extractCorpus(corpus: string, settings: Settings): Promise<Uint8Array[]> {
  const progress = new ProgressLine("documents");
  const extractions: Uint8Array[] = [];
  for await (const result of extractPaths([corpus], { data: settings.data }, settings)) {
    if ("cause" in result) console.error(`${result.place}: ${result.cause}`);
    else extractions.push(topics.extractions.codec.encode({ ...result.extraction, sentences: [], sentenceStarts: [] }));
    progress.update(extractions.length, result.share > 0 ? extractions.length / result.share : undefined);
  }
  progress.clear();
  return extractions;
}

/** The mean over seeds, of personas fitted to the corpus, or to ready tuples, or else given. */
export async function evaluatePersonas(corpus: string, options: EvaluateOptions, plan: FitPlan, settings: Settings) {
  const gold = await readGold(corpus);
  const fit = async () => {
    const extractions = await (options.tuples ? readTuples(options.tuples) : extractCorpus(corpus, settings));
    return (await fitSeeds({ extractions, plan }, options.seeds)).map(({ assignments }) => assignments);
  };
  const runs = options.assignments ? [await readAssignments(options.assignments)] : await fit();
  const scores = meanScores(runs.map((assignments) => scorePersonas(gold, assignments)));
  if (scores.names.characters + scores.tropes.characters === 0) {
    throw new InputError(`no character of the gold clusters in ${corpus} has a persona`);
  }
  return scores;
}

export function scoresTable({ names, tropes, castMates }: Scores): string {
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  const row = (gold: string, { characters, clusters, vi, purity, purityLift, ami, pValue }: Agreement) => [
    gold,
    characters,
    clusters,
    vi.toFixed(2),
    percent(purity),
    percent(purityLift),
    ami.toFixed(3),
    pValue.toFixed(3),
  ];
  const rows = [
    ["", "characters", "clusters", "VI", "purity", "lift", "AMI", "p"],
    row("names", names),
    row("tropes", tropes),
  ];
  const table = rows.map(
    ([gold, ...cells]) => String(gold).padEnd(6) + cells.map((cell) => String(cell).padStart(12)).join(""),
  );
  return `${table.join("\n")}\n${percent(castMates)} of pairs from one film's cast share a persona\n`;
}
