import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readToEnd } from "../../pipelines/snapshot.js";
import { withLog } from "../../runtime/log/open.js";
import { loadSettings } from "../../runtime/settings/load.js";
import { keyOf } from "../../schemas/keys.js";
import { topics } from "../../schemas/topics.js";
import { corpora, type Row } from "../row.js";
import { cpuSecondsOf, startCommand, untilLagIsAtMost } from "../command.js";

export const plotLines = (): string[] =>
  readFileSync(join(corpora, "cmu/plot_summaries.txt"), "utf8").trimEnd().split("\n");

function corpusOf(folder: string, documents: number): string {
  const corpus = join(folder, "corpus");
  mkdirSync(corpus);
  writeFileSync(join(corpus, "plot_summaries.txt"), plotLines().slice(0, documents).join("\n"));
  for (const file of ["movie.metadata.tsv", "character.metadata.tsv"])
    symlinkSync(resolve(corpora, "cmu", file), join(corpus, file));
  return corpus;
}

/** Without `relations`, whose training takes the same time on both logs and would hide their difference. */
async function cpuSecondsThrough(corpus: string, ...log: string[]): Promise<number> {
  const ingest = await cpuSecondsOf("ingest", corpus, ...log);
  return ingest + (await cpuSecondsOf("run", "--until-idle", "--roles", "extract,personas,sink", ...log));
}

/** The CPU seconds in which `personas` alone learns from extractions, and then in which a new process recovers them. */
async function singleWriterSeconds(kafka: string, data: string): Promise<[learning: number, recovering: number]> {
  const flags = ["run", "--roles", "personas", "--kafka", kafka, "--topic-prefix", "writer.", "--data", data];
  return withLog(loadSettings({ kafka, topicPrefix: "writer." }), async (log) => {
    async function workOff(): Promise<number> {
      const { ended, stop } = startCommand(...flags);
      await untilLagIsAtMost(log, "personas", 0, ended);
      stop();
      return (await ended)[0]!.cpuSeconds;
    }
    await withLog(loadSettings({ kafka }), async (source) => {
      for await (const entries of readToEnd(source, ["extractions"])) await log.append(entries);
    });
    const learning = await workOff();
    await log.append([topics.extractions.tombstone(keyOf("summary", "none"))]);
    return [learning, await workOff()];
  });
}

export async function throughputRows(kafka: string, folder: string, documents: number): Promise<Row[]> {
  const corpus = corpusOf(folder, documents);
  const embedded = await cpuSecondsThrough(corpus, "--data", join(folder, "embedded"));
  const throughKafka = await cpuSecondsThrough(corpus, "--data", join(folder, "kafka"), "--kafka", kafka);
  const [learning, recovering] = await singleWriterSeconds(kafka, join(folder, "writer"));
  const rate = (seconds: number) => Math.round(documents / seconds);
  const row = { through: "Kafka", input: `${documents} film summaries`, unit: "documents per CPU second" };
  return [
    {
      ...row,
      feature: "ingest, extract, personas and sink",
      value: rate(throughKafka),
      peer: { name: "the embedded log", value: rate(embedded) },
    },
    { ...row, feature: "the persona writer alone", value: rate(learning) },
    { ...row, feature: "takeover by a persona standby", value: rate(recovering) },
  ];
}
