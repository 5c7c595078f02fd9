// DRAMATIS_BENCH_SHARES lists the sizes, as shares of the large archive.
// DRAMATIS_BENCH_ARCHIVES names a folder in which to keep the archives, so that they are made only once.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import { packageFile } from "../../runtime/package-files.js";
import type { Extraction } from "../../schemas/records.js";
import { runCommand, startCommand } from "../command.js";
import { measureCalls } from "../http/calls.js";
import { episodesFile, filmsFile, wholeExtractionsIn } from "../personas/corpus.js";
import type { Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { secondsOf } from "../timing.js";
import { appendExtractions, copiesOf } from "./copies.js";
import { diskMegabytes, peakMemory } from "./footprint.js";
import { percentile, sendEpisodes } from "./new-episodes.js";
import { probe } from "./watching.js";

const LARGE = { scripts: 30_000, summaries: 240_000 };
const SHARES = (process.env.DRAMATIS_BENCH_SHARES ?? "0.1,1").split(",").map(Number);
const KEPT_IN = process.env.DRAMATIS_BENCH_ARCHIVES;
const [SERIES_FOLLOWED, EPISODES_EACH] = [10, 5];
/** Rounds this short start the trainer, whose memory counts, but promote nothing, which would send every pair again. */
const RUN = ["run", "--round-seconds", "0.1", "--port", "0"];
const FIRST_RUN = [...RUN, "--until-idle"];

type Figure = [feature: string, value: number, unit: string];

async function firstRun(data: string, documents: Extraction[]): Promise<Figure[]> {
  await appendExtractions(data, documents);
  const engine = startCommand(...FIRST_RUN, "--data", data);
  const [usage, memory] = await Promise.all([engine.ended, peakMemory(engine)]);
  return [
    ["first run, from ready extractions", (1000 * usage.at(-1)!.cpuSeconds) / documents.length, "CPU ms a document"],
    ["its peak memory", memory.own, "MB"],
    ["disk", await diskMegabytes(data), "MB"],
  ];
}

/** A restart until a new summary has its personas, and then a stream of episodes over several series. */
async function restartAndFollow(data: string, series: string[]): Promise<Figure[]> {
  const log = new EmbeddedLog(data);
  const engine = startCommand(...RUN, "--data", data);
  const memory = peakMemory(engine);
  const restart = await secondsOf(probe(log, engine.ended, `probe ${Date.now()}`).add);
  engine.mark();
  const seconds: number[] = [];
  for (const each of series) seconds.push(...(await sendEpisodes(log, each, EPISODES_EACH, engine.ended)));
  engine.stop();
  const [[started], { own, mapped }] = await Promise.all([engine.ended, memory, log.close()]);
  const figures: Figure[] = [
    ["restart, until a new summary has its personas", restart, "s"],
    ["its CPU", started!.cpuSeconds, "s"],
  ];
  if (series.length === 0) return figures;
  return [
    ...figures,
    ["following a stream: peak memory", own, "MB"],
    ["and mapped pages", mapped, "MB"],
    ["an episode's answers, median", 1000 * percentile(seconds, 0.5), "ms"],
    ["an episode's answers, 99th percentile", 1000 * percentile(seconds, 0.99), "ms"],
  ];
}

const rowsOf = (input: string, figures: Figure[]): Row[] =>
  figures.map(([feature, value, unit]) => ({ feature, through: "embedded log, all roles", input, value, unit }));

async function onSamples(data: string): Promise<Row[]> {
  await runCommand("ingest", packageFile("samples/summaries.jsonl"), packageFile("samples/series"), "--data", data);
  await runCommand(...FIRST_RUN, "--data", data);
  return rowsOf("the samples", await restartAndFollow(data, []));
}

async function onCopies(data: string, scripts: Extraction[], summaries: Extraction[]): Promise<Row[]> {
  const input = `${scripts.length.toLocaleString("en-US")} scripts, ${summaries.length.toLocaleString("en-US")} summaries`;
  const series = [...new Set(scripts.map((each) => each.series!))].slice(0, SERIES_FOLLOWED);
  const isKept = existsSync(join(data, "state"));
  // The calls of the last measurement left corrections, which the restart would have to answer first.
  if (isKept) await runCommand(...FIRST_RUN, "--data", data);
  const figures = [
    ...(isKept ? [] : await firstRun(data, [...scripts, ...summaries])),
    ...(await restartAndFollow(data, series)),
  ];
  const calls = (await measureCalls(data)).filter(({ unit }) => unit.startsWith("ms"));
  const slowest = calls.sort((one, other) => other.value - one.value).slice(0, 14);
  return [...rowsOf(input, figures), ...slowest.map((row) => ({ ...row, input }))];
}

/** A broadcaster's archive, made of copies of ready extractions under other series and names. */
export default async function growthRows(): Promise<Row[]> {
  const [episodes, films] = [await wholeExtractionsIn(episodesFile()), await wholeExtractionsIn(filmsFile())];
  const rows = await inScratchFolder(onSamples);
  for (const share of SHARES) {
    const [scripts, summaries] = [copiesOf(episodes, share * LARGE.scripts), copiesOf(films, share * LARGE.summaries)];
    const measure = (data: string) => onCopies(data, scripts, summaries);
    rows.push(...(await (KEPT_IN ? measure(join(KEPT_IN, String(share))) : inScratchFolder(measure))));
  }
  return rows;
}
