// DRAMATIS_BENCH_SENTENCES is how many sentences of each summary are parsed. A large number parses them all.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Log } from "../../pipelines/log.js";
import { ExtractorPool } from "../../runtime/extract/pool.js";
import { withLog } from "../../runtime/log/open.js";
import { loadSettings } from "../../runtime/settings/load.js";
import { lagOf } from "../../runtime/commands/status.js";
import { toDocument } from "../../schemas/document.js";
import type { Document, Extraction } from "../../schemas/records.js";
import { type Message, topics } from "../../schemas/topics.js";
import { startCommand, untilLagIsAtMost } from "../command.js";
import { type Plot, readPlots } from "../plots.js";
import type { Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { withBroker } from "./broker.js";

const COPIES = 10;
const SENTENCES = Number(process.env.DRAMATIS_BENCH_SENTENCES ?? 1);
const PARTS = [0.1, 0.25, 0.5, 0.75, 1];

type Role = "extract" | "sink";

/** The sentences that are left out travel as its `source`, so the same bytes are fetched without the time of parsing. */
function abridged({ id, text }: Plot): Document {
  const sentences = text.split(/(?<=\w{4}\.) /);
  return toDocument({
    id,
    text: sentences.slice(0, SENTENCES).join(" "),
    source: sentences.slice(SENTENCES).join(" "),
  });
}

/** Extractions of whole summaries, from all through the corpus. */
async function sampleExtractions(plots: Plot[]): Promise<Extraction[]> {
  const pool = new ExtractorPool(loadSettings({ workers: 1 }));
  const sample = plots.filter((_, index) => index % 50 === 0);
  const outcomes = await Promise.allSettled(sample.map((plot) => pool.extractOne(toDocument(plot), "summary")));
  await pool.close();
  return outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
}

/** A role's peak memory so far, as it works off each of `PARTS` of its backlog. */
async function peaksOf(log: Log, role: Role, flags: string[]): Promise<number[]> {
  const backlog = await lagOf(log, role);
  const { ended, mark, stop } = startCommand("run", "--roles", role, ...flags);
  for (const part of PARTS) {
    await untilLagIsAtMost(log, role, (1 - part) * backlog, ended);
    if (part < 1) mark();
  }
  stop();
  return (await ended).map(({ peakMegabytes }) => peakMegabytes);
}

/** In a process of its own, as a server is, so that its memory is not the sink's. */
const withClickHouse = <Result>(work: (url: string) => Promise<Result>) =>
  inScratchFolder(async (folder) => {
    const front = ["--import", "tsx", "test/support/clickhouse-front.ts", folder];
    const server = spawn(process.execPath, front, { stdio: ["ignore", "pipe", "inherit"] });
    try {
      return await work(String(await once(server.stdout, "data")).trim());
    } finally {
      if (server.kill("SIGKILL")) await once(server, "exit");
    }
  });

export default (): Promise<Row[]> =>
  withBroker(async (kafka) => {
    const plots = readPlots();

    const rowsOf = (role: Role, messageOf: (index: number, id: string) => Message, ...flags: string[]) =>
      withLog(loadSettings({ kafka, topicPrefix: `${role}.` }), async (log) => {
        for (let copy = 0; copy < COPIES; copy++) {
          await log.append(plots.map(({ id }, index) => messageOf(index, `${copy}/${id}`)));
        }
        const peaks = await peaksOf(log, role, ["--kafka", kafka, "--topic-prefix", `${role}.`, ...flags]);
        return PARTS.map((part, index) => ({
          feature: `peak memory of ${role}`,
          through: "Kafka",
          input: `${100 * part}% of a backlog of ${COPIES * plots.length} documents`,
          value: peaks[index]!,
          unit: "MB",
        }));
      });

    const [documents, extractions] = [plots.map(abridged), await sampleExtractions(plots)];
    const summary = (index: number, id: string) => topics.summaries.message({ ...documents[index]!, id });
    const extraction = (index: number, document: string) =>
      topics.extractions.message({ ...extractions[index % extractions.length]!, document });
    return [
      ...(await rowsOf("extract", summary, "--workers", "1")),
      ...(await withClickHouse((url) => rowsOf("sink", extraction, "--clickhouse", url))),
    ];
  });
