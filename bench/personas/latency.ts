// DRAMATIS_BENCH_COPIES lists how many times over the film corpus is loaded.
import { setTimeout as sleep } from "node:timers/promises";
import { chunksOf } from "../../operators/lists.js";
import type { Log, Position } from "../../pipelines/log.js";
import { readPaths } from "../../runtime/ingest/read-paths.js";
import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import { partsOf } from "../../schemas/keys.js";
import type { Document, Extraction } from "../../schemas/records.js";
import { type Message, topics } from "../../schemas/topics.js";
import { cpuSecondsOf, startCommand } from "../command.js";
import type { Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { episodesFile, extractionsIn, FILMS, filmsFile } from "./corpus.js";

const COPIES = (process.env.DRAMATIS_BENCH_COPIES ?? "1,10").split(",").map(Number);
const WARM_UP = 20;
const SUMMARIES = 300;
const IDLE_SECONDS = 5;

/** Only a summary that names someone has an assignment to wait for. */
async function newSummaries(films: Extraction[], data: string): Promise<Document[]> {
  const peopled = new Set(films.filter(({ characters }) => characters.length > 0).map(({ document }) => document));
  const summaries: Document[] = [];
  for await (const found of readPaths([FILMS], { data })) {
    if (found.type !== "document" || !peopled.has(found.document.id)) continue;
    if (summaries.push({ ...found.document, id: `new-${found.document.id}` }) === WARM_UP + SUMMARIES) break;
  }
  return summaries;
}

/** Appends one message, and reads the assignments as a subscriber would until the document's are among them. */
async function send(log: Log, message: Message, document: string, signal: AbortSignal) {
  const from = await log.ends(["persona-assignments"]);
  const began = performance.now();
  await log.append([message]);
  for await (const { entries } of log.read(["persona-assignments"], from, signal)) {
    if (entries.some(({ key }) => partsOf(key!)[1] === document)) break;
  }
  return performance.now() - began;
}

async function sentSince(log: Log, from: Position): Promise<string[]> {
  const keys: string[] = [];
  for await (const { entries } of log.read(["persona-assignments"], from, AbortSignal.timeout(1000 * IDLE_SECONDS))) {
    for (const { key } of entries) keys.push(key!);
  }
  return keys;
}

async function measure(log: Log, data: string, summaries: Document[], episode: Extraction) {
  const old = await log.count("persona-assignments");
  const run = startCommand("run", "--roles", "extract,personas", "--data", data);
  const running = new AbortController();
  const ended = run.ended.finally(() => running.abort());
  const times = [];
  for (const each of summaries) {
    times.push(await send(log, topics.summaries.message(each), each.id, running.signal));
    if (times.length === WARM_UP) run.mark();
  }
  run.mark();
  const steady = times.slice(WARM_UP).sort((one, other) => one - other);

  const from = await log.ends(["persona-assignments"]);
  const episodeMs = await send(log, topics.extractions.message(episode), episode.document, running.signal);
  const republished = (await sentSince(log, from)).filter((key) => partsOf(key)[1] !== episode.document);

  run.mark();
  await sleep(1000 * IDLE_SECONDS);
  run.mark();
  await sleep(100);
  run.stop();
  const [warm, sent, busy, idle] = await ended;
  return [
    ["restart to the first assignment", times[0]! / 1000, "s"],
    ["restart and warm-up", warm!.cpuSeconds, "CPU s"],
    ["new summary, median", steady[SUMMARIES / 2]!, "ms"],
    ["new summary, 99th percentile", steady[Math.ceil(0.99 * SUMMARIES) - 1]!, "ms"],
    ["new summary, mean", (1000 * (sent!.cpuSeconds - warm!.cpuSeconds)) / SUMMARIES, "CPU ms"],
    ["new episode, from its extraction", episodeMs, "ms"],
    ["republished for a new episode", republished.length, `of ${old} assignments`],
    ["idle", (100 * (idle!.cpuSeconds - busy!.cpuSeconds)) / IDLE_SECONDS, "% of a core"],
    ["peak memory", idle!.peakMegabytes, "MB"],
  ] as const;
}

async function load(log: Log, films: Extraction[], copies: number): Promise<void> {
  for (let copy = 0; copy < copies; copy++) {
    for (const chunk of chunksOf(films, 5000)) {
      await log.append(
        chunk.map((film) => topics.extractions.message({ ...film, document: `${copy}-${film.document}` })),
      );
    }
  }
}

/** From a summary's append to its assignments in another process, with `extract` and `personas` running. */
export default async function latency(): Promise<Row[]> {
  const films = await extractionsIn(filmsFile());
  const [episode, ...episodes] = await extractionsIn(episodesFile());
  const rows: Row[] = [];
  for (const copies of COPIES) {
    await inScratchFolder(async (data) => {
      const log = new EmbeddedLog(data);
      try {
        await load(log, films, copies);
        await log.append(episodes.map((each) => topics.extractions.message(each)));
        const firstRun = await cpuSecondsOf("run", "--roles", "personas", "--until-idle", "--data", data);
        const figures = await measure(log, data, await newSummaries(films, data), episode!);
        const input = `the film corpus × ${copies} and TNG`;
        for (const [feature, value, unit] of [["first run", firstRun, "CPU s"] as const, ...figures]) {
          rows.push({ feature, through: "embedded log", input, value, unit });
        }
      } finally {
        await log.close();
      }
    });
  }
  return rows;
}
