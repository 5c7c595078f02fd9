// The fault run of `npm run test:cluster` at full size. DRAMATIS_BENCH_SEED chooses the load and the order of faults.
import { Deployment } from "../../test/cluster/fault-run/deployment.js";
import { faultRun } from "../../test/cluster/fault-run/run.js";
import type { Row } from "../row.js";

const SIZE = { rounds: 6, documents: 1000, changesPerSecond: 50, seed: Number(process.env.DRAMATIS_BENCH_SEED ?? 1) };

export default async function faultRows(): Promise<Row[]> {
  let faults = 0;
  const report = (fault: string) => console.error(`${process.uptime().toFixed(0)} s: fault ${++faults}, ${fault}`);
  const deployment = await Deployment.create();
  const { findings, changes, assignmentRecords } = await faultRun(deployment, SIZE, report).finally(() =>
    deployment.stop(),
  );
  for (const finding of findings.slice(0, 50)) console.error(finding);
  if (findings.length > 0) process.exitCode = 1;
  const input = `${faults} faults during ${changes} changes, which gave ${assignmentRecords} assignment records`;
  return [{ feature: "lost, doubled or resurrected", through: "Kafka", input, value: findings.length, unit: "" }];
}
