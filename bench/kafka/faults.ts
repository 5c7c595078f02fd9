// The fault run of `npm run test:cluster` at full size. DRAMATIS_BENCH_SEED chooses the load and the order of faults.
import { Deployment } from "../../test/cluster/fault-run/deployment.js";
import { faultRun } from "../../test/cluster/fault-run/run.js";
import type { Row } from "../row.js";

const SIZE = {
  rounds: 4,
  repeats: 2,
  documents: 60,
  changesPerSecond: 5,
  seed: Number(process.env.DRAMATIS_BENCH_SEED ?? 1),
};

export default async function faultRows(): Promise<Row[]> {
  let faults = 0;
  const report = (fault: string) => console.error(`${process.uptime().toFixed(0)} s: fault ${++faults}, ${fault}`);
  const deployment = await Deployment.create();
  const { findings, changes, outputs } = await faultRun(deployment, SIZE, report).finally(() => deployment.stop());
  for (const finding of findings.slice(0, 50)) console.error(finding);
  if (findings.length > 0) process.exitCode = 1;
  const input = `${faults} faults during ${changes} changes, which gave ${outputs.assignments} assignment and ${outputs.pairs} pair records`;
  return [{ feature: "lost, doubled or resurrected", through: "Kafka", input, value: findings.length, unit: "" }];
}
