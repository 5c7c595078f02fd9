// DRAMATIS_BENCH_DOCUMENTS is how many film summaries go through both logs. The whole corpus is 23744.
// `kafka/backlog` and `kafka/faults` take long, and run only when named.
import { symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readToEnd } from "../pipelines/snapshot.js";
import { withLog } from "../runtime/log/open.js";
import { loadSettings } from "../runtime/settings/load.js";
import { cpuSecondsOf, startCommand, untilLagIsAtMost } from "./command.js";
import { until } from "./engine/watching.js";
import { withBroker } from "./kafka/broker.js";
import { readPlots } from "./plots.js";
import { corpora, type Row } from "./row.js";
import { inScratchFolder } from "./scratch.js";

const DOCUMENTS = Number(process.env.DRAMATIS_BENCH_DOCUMENTS ?? 2000);
const [ALONE, FOLLOWING] = ["alone.", "following."];

const rate = (cpuSeconds: number) => DOCUMENTS / cpuSeconds;

const row = (feature: string, cpuSeconds: number, embedded?: number): Row => ({
  feature,
  through: "Kafka",
  input: `${DOCUMENTS} film summaries`,
  value: rate(cpuSeconds),
  unit: "documents per CPU second",
  peer: embedded === undefined ? undefined : { name: "the embedded log", value: rate(embedded) },
});

function writeCorpus(folder: string): void {
  const plots = readPlots();
  const step = Math.floor(plots.length / DOCUMENTS);
  const lines = plots.filter((_, index) => index % step === 0).map(({ id, text }) => `${id}\t${text}\n`);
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
async function togetherRow(corpus: string, kafka: string): Promise<Row> {
  const total = async (...log: string[]) =>
    (await cpuSecondsOfSteps(corpus, ["extract,personas,sink"], ...log)).reduce((sum, seconds) => sum + seconds);
  return row("ingest, then extract, personas and sink together", await total("--kafka", kafka), await total());
}

async function aloneRows(corpus: string, kafka: string): Promise<Row[]> {
  const roles = ["extract", "personas", "personas", "sink"];
  const embedded = await cpuSecondsOfSteps(corpus, roles);
  const seconds = await cpuSecondsOfSteps(corpus, roles, "--kafka", kafka, "--topic-prefix", ALONE);
  const features = ["ingest", "extract", "personas, on a backlog", "a takeover of personas", "sink, with ClickHouse"];
  return features.map((feature, step) => row(feature, seconds[step]!, embedded[step]));
}

/** A writer that has caught up publishes as it goes and resamples older documents, which one on a backlog does not. */
const followingRow = (kafka: string): Promise<Row> =>
  withLog(loadSettings({ kafka, topicPrefix: FOLLOWING }), async (log) => {
    const { ended, stop } = startCommand("run", "--roles", "personas", "--kafka", kafka, "--topic-prefix", FOLLOWING);
    await until(async () => (await log.count("status")) > 0, ended);
    await withLog(loadSettings({ kafka, topicPrefix: ALONE }), async (source) => {
      for await (const entries of readToEnd(source, ["extractions"])) await log.append(entries);
    });
    await untilLagIsAtMost(log, "personas", 0, ended);
    stop();
    return row("personas, following a stream", (await ended)[0]!.cpuSeconds);
  });

export default (): Promise<Row[]> =>
  inScratchFolder((corpus) => {
    writeCorpus(corpus);
    return withBroker(async (kafka) => [
      await togetherRow(corpus, kafka),
      ...(await aloneRows(corpus, kafka)),
      await followingRow(kafka),
    ]);
  });
