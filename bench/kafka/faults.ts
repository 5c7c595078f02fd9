// npx tsx bench/kafka/faults.ts [ROUNDS] [SEED] [CHANGES_PER_SECOND]
// The fault run of `npm run test:cluster` at full size. A round is nine faults.
import { faultRun } from "../../test/cluster/fault-run/run.js";

const [rounds = 6, seed = 1, changesPerSecond = 100] = process.argv.slice(2).map(Number);

let faults = 0;
const { findings, ...counts } = await faultRun({ rounds, seed, changesPerSecond, documents: 2000 }, (fault) =>
  console.error(`${process.uptime().toFixed(0)} s: fault ${++faults}, ${fault}`),
);
for (const finding of findings.slice(0, 50)) console.error(finding);
console.log(JSON.stringify({ faults, ...counts, findings: findings.length }));
if (findings.length > 0) process.exitCode = 1;
