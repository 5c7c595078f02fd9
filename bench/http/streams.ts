import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import type { Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import { toDocument } from "../../schemas/document.js";
import { type Message, topics } from "../../schemas/topics.js";
import { untilLagIsAtMost } from "../command.js";
import { memoryOf } from "../engine/footprint.js";
import { probe, until } from "../engine/watching.js";
import { readPlots } from "../plots.js";
import type { Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { type Account, withServer } from "./server.js";

const SUMMARIES = 1000;
const STREAMS = 100;
const STALLED = 30;
const STAGES = 4;
const MEGABYTES_A_STAGE = 50;
const OPEN = `${STREAMS} streams, ${STALLED} of them stalled`;

/** A stalled reader never reads. The others count what they are sent, and keep its end. */
async function openStreams(url: string, count: number) {
  const open = async () => (await once(get(`${url}/api/events`, { agent: false }), "response"))[0] as IncomingMessage;
  const responses = await Promise.all(Array.from({ length: count }, open));
  for (const response of responses) response.on("error", () => {});
  const readers = responses.slice(STALLED).map((response) => {
    const reader = { bytes: 0, last: [] as Buffer[] };
    response.on("data", (chunk: Buffer) => {
      reader.bytes += chunk.length;
      reader.last = [...reader.last.slice(-1), chunk];
    });
    return reader;
  });
  return {
    megabytesEach: () => readers[0]!.bytes / 2 ** 20,
    allHave: (text: string) => readers.every(({ last }) => Buffer.concat(last).includes(text)),
    close: () => responses.forEach((response) => response.destroy()),
  };
}

function withNewLog<Result>(work: (data: string, log: Log) => Promise<Result>): Promise<Result> {
  return inScratchFolder((data) => {
    const log = new EmbeddedLog(data);
    return work(data, log).finally(() => log.close());
  });
}

const ingestBeside = (streamCount: number) =>
  withNewLog(async (data, log): Promise<Account & { outputs: Message[] }> => {
    const summaries = readPlots().slice(0, SUMMARIES);
    const [ingestion] = await withServer(data, ["extract", "personas", "sink"], async ({ url, running, account }) => {
      await probe(log, running).add();
      const streams = await openStreams(url, streamCount);
      await account("ingestion", async () => {
        await log.append(summaries.map((plot) => topics.summaries.message(toDocument(plot))));
        for (const role of ["extract", "personas"] as const) await untilLagIsAtMost(log, role, 0, running);
      });
      streams.close();
    });
    const assignments = await currentValues(log, topics.assignments);
    return { ...ingestion!, outputs: [...assignments].map((value) => topics.assignments.message(value)) };
  });

/** Publishes the same records again and again, so that the log itself does not grow. */
const memoryWhileSending = (outputs: Message[]) =>
  withNewLog(async (data, log) => {
    const rows: Row[] = [];
    await withServer(data, [], async ({ url, pid, running }) => {
      const streams = await openStreams(url, STREAMS);
      for (let stage = 0; stage <= STAGES; stage++) {
        while (streams.megabytesEach() < stage * MEGABYTES_A_STAGE) {
          await log.append(outputs);
          const [partition, end] = Object.entries(await log.ends(["persona-assignments"]))[0]!;
          await until(async () => streams.allHave(`${partition}=${end}`), running);
        }
        const input = `${OPEN}, ${Math.round(streams.megabytesEach())} MB of events`;
        const value = Math.round((await memoryOf(pid)).own);
        rows.push({ feature: "the server's memory", through: "HTTP", input, value, unit: "MB" });
      }
      streams.close();
    });
    return rows;
  });

export default async function streams(): Promise<Row[]> {
  const [alone, beside] = [await ingestBeside(0), await ingestBeside(STREAMS)];
  const row = (measure: "seconds" | "cpuSeconds", unit: string): Row => ({
    feature: `${SUMMARIES} summaries get their personas`,
    through: "embedded log",
    input: OPEN,
    value: Number(beside[measure].toFixed(1)),
    unit,
    peer: { name: "no streams", value: Number(alone[measure].toFixed(1)) },
  });
  return [row("seconds", "s"), row("cpuSeconds", "CPU s"), ...(await memoryWhileSending(beside.outputs))];
}
