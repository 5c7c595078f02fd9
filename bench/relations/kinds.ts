import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { resolveAll } from "../../operators/archive/resolve-all.js";
import { matchLabels } from "../../operators/relations/evaluation/pair-labels.js";
import { readCorpus } from "../../operators/relations/evaluation/read-corpus.js";
import { SYMMETRIC_LENGTH } from "../../operators/relations/kinds/vector.js";
import { pairKey } from "../../operators/relations/pairs/pair-keys.js";
import { silhouette } from "../../operators/relations/training/measures.js";
import { jsonLines } from "../../runtime/json-lines.js";
import type { RelationEmbedding } from "../../schemas/records.js";
import { corpora, type Row } from "../row.js";
import { cpuSeconds } from "../timing.js";
import { crowdFile, extractionsOf, modelToMeasure, rowsIn, type Source, SOURCES } from "./corpus.js";

/** Of the pairs to which the crowd gave one kind. Without the inverse constraint, a vector has no directed part. */
function silhouettes(source: Source, records: RelationEmbedding[]): Record<string, number | null> {
  const given = rowsIn(crowdFile)
    .filter(([own, , , , kinds]) => own === source && !kinds!.includes(","))
    .map(([, series, subject, object, label]) => ({ series, subject: subject!, object: object!, label: label! }));
  const labels = matchLabels(given, records);
  const labelled = records.filter((record) => labels.has(pairKey(record)));
  const upTo = (length?: number) =>
    silhouette(
      labelled.map((record) => ({ group: labels.get(pairKey(record))!, vector: record.vector.slice(0, length) })),
    );
  return { "silhouette by label": upTo(), "the same without the inverse constraint": upTo(SYMMETRIC_LENGTH) };
}

/** The kinds against the crowd labels of Tigunova, Mirza, Yates and Weikum. */
export default async function kinds(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const source of SOURCES) {
    const scopes = resolveAll(await extractionsOf(source));
    const began = cpuSeconds();
    const { records } = readCorpus(scopes, modelToMeasure(), 5);
    const seconds = cpuSeconds() - began;
    const wholes = records.filter(({ document }) => document === null);
    const scorer = [join(corpora, "../tools/score-relationships.mjs"), crowdFile, source];
    const { accuracy, macroF1, sure, neighbours } = JSON.parse(
      execFileSync(process.execPath, scorer, { input: jsonLines(wholes), encoding: "utf8" }),
    );
    const figures = {
      accuracy,
      "macro F1": macroF1,
      "share that is sure": sure.share,
      "accuracy when sure": sure.accuracy,
      "nearest pair of another work agrees": neighbours.agree,
      ...silhouettes(source, wholes),
    };
    const shared = { through: "library", input: source };
    rows.push(
      ...Object.entries(figures).map(([feature, value]) => ({ ...shared, feature, value: value ?? NaN, unit: "" })),
    );
    rows.push({ ...shared, feature: `${records.length} records from extractions`, value: seconds, unit: "CPU s" });
  }
  return rows;
}
