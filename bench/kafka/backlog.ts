import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Log } from "../../pipelines/log.js";
import { withLog } from "../../runtime/log/open.js";
import { loadSettings } from "../../runtime/settings/load.js";
import { lagOf } from "../../runtime/status.js";
import { toDocument } from "../../schemas/document.js";
import { topics } from "../../schemas/topics.js";
import type { Row } from "../row.js";
import { startCommand, untilLagIsAtMost } from "../command.js";
import { plotLines } from "./throughput.js";

const COPIES = 10;
const SPEAKERS = ["MARA", "IVO", "ZOE"];
const TOPIC_PREFIX = "backlog.";

/** A summary's sentences as a transcript: as many bytes in and about as many out, without the time of parsing. */
function transcriptOf(plot: string): string {
  const sentences = ["Begin.", "Go on.", "Well?", ...plot.split(/(?<=\.) /)];
  return sentences.map((sentence, turn) => `${SPEAKERS[turn % SPEAKERS.length]}: ${sentence}`).join("\n");
}

async function writeBacklog(log: Log, documents: number): Promise<void> {
  const texts = plotLines()
    .slice(0, documents)
    .map((line) => transcriptOf(line.split("\t")[1] ?? ""));
  for (let copy = 0; copy < COPIES; copy++) {
    await log.append(texts.map((text, index) => topics.scripts.message(toDocument({ id: `${copy}/${index}`, text }))));
  }
}

/** A role's peak memory once it has worked off one tenth of the backlog, one half, and all. */
async function peaksOf(log: Log, role: "extract" | "sink", flags: string[]): Promise<number[]> {
  const backlog = await lagOf(log, role);
  const { ended, mark, stop } = startCommand("run", "--roles", role, ...flags);
  for (const left of [0.9, 0.5, 0]) {
    await untilLagIsAtMost(log, role, left * backlog, ended);
    if (left > 0) mark();
  }
  stop();
  return (await ended).map(({ peakMegabytes }) => Math.round(peakMegabytes));
}

export async function backlogRows(kafka: string, folder: string, documents: number): Promise<Row[]> {
  const front = ["--import", "tsx", "test/support/clickhouse-front.ts", join(folder, "clickhouse")];
  const clickhouse = spawn(process.execPath, front, { stdio: ["ignore", "pipe", "inherit"] });
  const url = String(await once(clickhouse.stdout, "data")).trim();
  const flags = [
    "--kafka",
    kafka,
    "--topic-prefix",
    TOPIC_PREFIX,
    "--clickhouse",
    url,
    "--data",
    join(folder, "backlog"),
  ];
  try {
    return await withLog(loadSettings({ kafka, topicPrefix: TOPIC_PREFIX }), async (log) => {
      await writeBacklog(log, documents);
      const rows: Row[] = [];
      for (const role of ["extract", "sink"] as const) {
        const peaks = await peaksOf(log, role, flags);
        for (const [index, part] of ["a tenth", "half", "all"].entries()) {
          const input = `${part} of a backlog of ${COPIES * documents} documents`;
          rows.push({ feature: `peak memory of ${role}`, through: "Kafka", input, value: peaks[index]!, unit: "MB" });
        }
      }
      return rows;
    });
  } finally {
    if (clickhouse.kill("SIGKILL")) await once(clickhouse, "exit");
  }
}
