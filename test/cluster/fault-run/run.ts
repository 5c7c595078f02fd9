import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { randomLcg } from "d3-random";
import type { Consumer } from "../../../pipelines/log.js";
import { type Deployment, WRITERS } from "./deployment.js";
import { gatherEvidence } from "./evidence.js";
import { faultFreeOutputs } from "./fault-free.js";
import { CLUSTER_FAULTS, type Fault, ROLE_FAULTS } from "./faults.js";
import { type LoadSize, writeLoad } from "./load.js";
import { verify } from "./verifier.js";

export interface FaultRunSize extends LoadSize {
  /** A round has each role's faults `repeats` times, then each fault of the cluster, in an order of its own. */
  rounds: number;
  repeats: number;
  seed: number;
}

async function injectFaults(deployment: Deployment, size: FaultRunSize, report: (fault: string) => void) {
  const random = randomLcg(size.seed);
  async function injectEach(faults: Record<string, Fault>, roles: Consumer[], times = 1) {
    const all = Array.from({ length: times }, () => Object.entries(faults)).flat();
    const order = all.map(([name, inject]) => ({ name, inject, rank: random() }));
    for (const { name, inject } of order.sort((first, second) => first.rank - second.rank)) {
      // Each fault strikes a stream that is flowing, at some point of its cycle of commits.
      await deployment.untilWorkedOff(...roles);
      await sleep(1000 * random());
      report(name);
      await inject(deployment, random);
    }
  }

  const hasBegun = async () => (await deployment.log.count("persona-assignments")) > 0;
  await deployment.until("the load has reached the personas", hasBegun);
  const roles = Object.keys(ROLE_FAULTS) as Consumer[];
  for (let round = 0; round < size.rounds; round++) {
    await Promise.all(roles.map((role) => injectEach(ROLE_FAULTS[role], [role], size.repeats)));
    await injectEach(CLUSTER_FAULTS, roles);
  }
}

/** No process is started afresh at the end, since a recovery would mend what the verifier is looking for. */
async function drain(deployment: Deployment): Promise<void> {
  // The first pass forwards the last strays, and the second extracts them.
  for (const role of ["extract", ...WRITERS] as const) await deployment.untilWorkedOff(role);
  const writers = WRITERS.flatMap((role) => deployment.processes[role]);
  for (const service of writers.sort((first, second) => +first.isActive - +second.isActive)) {
    await deployment.until(`${service.name} has joined`, () => /claiming a share|standing by/.test(service.output));
    await service.end("SIGTERM");
  }
  await deployment.untilWorkedOff("sink");
}

export async function faultRun(deployment: Deployment, size: FaultRunSize, report: (fault: string) => void) {
  const loadDone = new AbortController();
  try {
    await deployment.start();
    const load = writeLoad(deployment.log, deployment.settings, size, randomLcg(size.seed + 1), loadDone.signal);
    load.catch((error) => deployment.fail(error));
    await injectFaults(deployment, size, report);
    await deployment.untilWorkedOff(...WRITERS, "sink");
    loadDone.abort();
    const changes = await load;
    await drain(deployment);
    const evidence = await gatherEvidence(deployment.brokers.addresses.join(), "dramatis.", deployment.clickhouseUrl);
    const faultFree = await faultFreeOutputs(evidence.topics, join(deployment.folder, "fault-free"));
    const outputs = {
      assignments: evidence.topics.assignments.length,
      pairs: evidence.topics.relationEmbeddings.length,
    };
    return { changes, outputs, findings: verify({ ...evidence, faultFree }, changes) };
  } finally {
    loadDone.abort();
  }
}
