// npm run bench -- kafka
// DRAMATIS_BENCH_DOCUMENTS is how many film summaries go through both logs, and DRAMATIS_BENCH_BACKLOG how many make a
// tenth of the backlog. The whole corpus is 23744, and 0 leaves that part out.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Brokers } from "../test/cluster/brokers.js";
import { backlogRows } from "./kafka/backlog.js";
import { throughputRows } from "./kafka/throughput.js";
import type { Row } from "./row.js";

export default async function kafkaBenchmark(): Promise<Row[]> {
  const documents = Number(process.env.DRAMATIS_BENCH_DOCUMENTS ?? 3000);
  const backlog = Number(process.env.DRAMATIS_BENCH_BACKLOG ?? 3000);
  const brokers = await Brokers.start(1);
  const folder = mkdtempSync(join(tmpdir(), "dramatis-bench-"));
  try {
    const kafka = brokers.addresses.join();
    return [
      ...(documents > 0 ? await throughputRows(kafka, folder, documents) : []),
      ...(backlog > 0 ? await backlogRows(kafka, folder, backlog) : []),
    ];
  } finally {
    await brokers.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}
