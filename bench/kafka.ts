// DRAMATIS_BENCH_DOCUMENTS is how many film summaries go through both logs. The whole corpus is 23744.
// `kafka/backlog` and `kafka/faults` take long, and run only when named.
import { symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { cpuSecondsOf } from "./command.js";
import { withBroker } from "./kafka/broker.js";
import { readPlots } from "./plots.js";
import { corpora, type Row } from "./row.js";
import { inScratchFolder } from "./scratch.js";

const DOCUMENTS = Number(process.env.DRAMATIS_BENCH_DOCUMENTS ?? 3000);

const rate = (cpuSeconds: number) => DOCUMENTS / cpuSeconds;

const row = (feature: string, cpuSeconds: number): Row => ({
  feature,
  through: "Kafka",
  input: `${DOCUMENTS} film summaries`,
  value: rate(cpuSeconds),
  unit: "documents per CPU second",
});

function writeCorpus(folder: string): void {
  const lines = readPlots().map(({ id, text }) => `${id}\t${text}\n`);
  writeFileSync(join(folder, "plot_summaries.txt"), lines.slice(0, DOCUMENTS).join(""));
  for (const file of ["movie.metadata.tsv", "character.metadata.tsv"]) {
    symlinkSync(resolve(corpora, "cmu", file), join(folder, file));
  }
}

/** The CPU seconds of `ingest` into a new log, and then of one `run --until-idle` for each set of roles. */
const cpuSecondsOfSteps = (corpus: string, roleSets: string[], ...log: string[]) =>
  inScratchFolder(async (data) => {
    const flags = ["--data", data, ...log];
    const seconds = [await cpuSecondsOf("ingest", corpus, ...flags)];
    for (const roles of roleSets) seconds.push(await cpuSecondsOf("run", "--until-idle", "--roles", roles, ...flags));
    return seconds;
  });

/** Without `relations`, whose training takes the same time on both logs and would hide their difference. */
async function sideBySide(corpus: string, kafka: string): Promise<Row> {
  const total = async (...log: string[]) =>
    (await cpuSecondsOfSteps(corpus, ["extract,personas,sink"], ...log)).reduce((sum, seconds) => sum + seconds);
  const peer = { name: "the embedded log", value: rate(await total()) };
  return { ...row("ingest, extract, personas and sink", await total("--kafka", kafka)), peer };
}

async function roleByRole(corpus: string, kafka: string): Promise<Row[]> {
  const roles = ["extract", "personas", "personas", "sink"];
  const seconds = await cpuSecondsOfSteps(corpus, roles, "--kafka", kafka, "--topic-prefix", "alone.");
  const features = ["ingest", "extract", "personas", "takeover by a persona standby", "sink, with ClickHouse"];
  return features.map((feature, step) => row(feature, seconds[step]!));
}

export default (): Promise<Row[]> =>
  inScratchFolder((corpus) => {
    writeCorpus(corpus);
    return withBroker(async (kafka) => [await sideBySide(corpus, kafka), ...(await roleByRole(corpus, kafka))]);
  });
