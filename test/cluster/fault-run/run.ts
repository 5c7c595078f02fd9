import { setTimeout as sleep } from "node:timers/promises";
import { randomLcg } from "d3-random";
import type { Deployment } from "./deployment.js";
import { gatherEvidence } from "./evidence.js";
import { FAULTS } from "./faults.js";
import { writeLoad } from "./load.js";
import { verify } from "./verifier.js";

export interface FaultRunSize {
  /** Each round has every kind of fault once, in an order of its own. */
  rounds: number;
  documents: number;
  changesPerSecond: number;
  seed: number;
}

async function injectFaults(deployment: Deployment, { rounds, seed }: FaultRunSize, report: (fault: string) => void) {
  const random = randomLcg(seed);
  const hasBegun = async () => (await deployment.log.count("persona-assignments")) > 0;
  await deployment.until("the load has reached the personas", hasBegun);
  for (let round = 0; round < rounds; round++) {
    const order = Object.entries(FAULTS).map(([name, inject]) => ({ name, inject, rank: random() }));
    for (const { name, inject } of order.sort((first, second) => first.rank - second.rank)) {
      // Each fault strikes a stream that is flowing, at some point of its cycle of commits.
      await deployment.untilWorkedOff("extract", "personas", "sink");
      await sleep(1000 * random());
      report(name);
      await inject(deployment, random);
    }
  }
}

/** No process is started afresh at the end, since a recovery would mend what the verifier is looking for. */
async function drain(deployment: Deployment): Promise<void> {
  await deployment.untilWorkedOff("extract", "personas");
  const writers = deployment.personas.toSorted((first, second) => +first.isActive - +second.isActive);
  for (const service of [...deployment.extractors, ...writers]) {
    await deployment.until(`${service.name} has joined`, () => /claiming a share|standing by/.test(service.output));
    await service.end("SIGTERM");
  }
  await deployment.untilWorkedOff("sink");
}

export async function faultRun(deployment: Deployment, size: FaultRunSize, report: (fault: string) => void) {
  const loadDone = new AbortController();
  try {
    await deployment.start();
    const load = writeLoad(deployment.log, size, randomLcg(size.seed + 1), loadDone.signal);
    load.catch((error) => deployment.fail(error));
    await injectFaults(deployment, size, report);
    await deployment.untilWorkedOff("extract", "personas", "sink");
    loadDone.abort();
    const changes = await load;
    await drain(deployment);
    const evidence = await gatherEvidence(deployment.brokers.addresses.join(), "dramatis.", deployment.clickhouseUrl);
    return { changes, assignmentRecords: evidence.topics.assignments.length, findings: verify(evidence, changes) };
  } finally {
    loadDone.abort();
  }
}
