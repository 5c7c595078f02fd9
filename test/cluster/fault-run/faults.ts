import { setTimeout as sleep } from "node:timers/promises";
import type { Consumer } from "../../../pipelines/log.js";
import { currentValues } from "../../../pipelines/snapshot.js";
import { topics } from "../../../schemas/topics.js";
import { type Deployment, REQUEST_SECONDS, SESSION_SECONDS, WRITERS } from "./deployment.js";
import { pick, type Random } from "./load.js";
import type { Service } from "./service.js";

export type Fault = (deployment: Deployment, random: Random) => Promise<void>;
type Harm = (victim: Service, deployment: Deployment) => Promise<void>;

const NODES = [0, 1, 2];

/** The victim is one that holds a share, since a fault in a standby proves nothing. */
const against =
  (role: Consumer, harm: Harm): Fault =>
  async (deployment, random) => {
    const active = () => deployment.processes[role].filter(({ isActive }) => isActive);
    await deployment.until("a process holds a share", () => active().length > 0);
    await harm(pick(random, active()), deployment);
  };

const restartAfter = (signal: "SIGKILL" | "SIGTERM") => async (victim: Service) => {
  await victim.end(signal);
  victim.start();
};

/** It wakes only once another process has done its work, and so wakes as a stale writer. */
const freezeUntilReplaced = (role: (typeof WRITERS)[number]): Fault =>
  against(role, async (victim, deployment) => {
    victim.signal("SIGSTOP");
    await sleep(1000 * (SESSION_SECONDS + 1));
    await deployment.untilWorkedOff(role);
    victim.signal("SIGCONT");
  });

const untilInSync = (deployment: Deployment) =>
  deployment.until("every replica is in sync", () => deployment.brokers.areInSync());

/** Those of different roles strike at the same time. */
export const ROLE_FAULTS: Record<Consumer, Record<string, Fault>> = {
  extract: {
    "kill -9 of an extractor": against("extract", restartAfter("SIGKILL")),
    "SIGSTOP of an extractor": freezeUntilReplaced("extract"),
    async "an extractor joins and leaves"(deployment) {
      const { reserve } = deployment;
      reserve.start();
      await deployment.until("the new extractor holds a share", () => reserve.isActive);
      await deployment.untilWorkedOff("extract");
      await reserve.end("SIGTERM");
    },
  },
  personas: {
    "kill -9 of the persona writer": against("personas", restartAfter("SIGKILL")),
    "SIGSTOP of the persona writer": freezeUntilReplaced("personas"),
    "the persona writer leaves and joins": against("personas", restartAfter("SIGTERM")),
  },
  relations: {
    "kill -9 of the relation writer": against("relations", restartAfter("SIGKILL")),
    "SIGSTOP of the relation writer": freezeUntilReplaced("relations"),
    "the relation writer leaves and joins": against("relations", restartAfter("SIGTERM")),
  },
  sink: {
    "kill -9 of the sink": against("sink", restartAfter("SIGKILL")),
    async "ClickHouse away"(deployment) {
      const { clickhouse, log } = deployment;
      const hasProblem = async () =>
        (await currentValues(log, topics.status)).some(({ role, problem }) => role === "sink" && problem);
      await clickhouse.end("SIGKILL");
      await deployment.until("the sink has noticed", hasProblem);
      await deployment.untilWorkedOff("extract");
      clickhouse.start();
    },
  },
};

export const CLUSTER_FAULTS: Record<string, Fault> = {
  async "kill -9 of a broker"(deployment, random) {
    const node = pick(random, NODES);
    await deployment.brokers.kill(node);
    await deployment.untilWorkedOff(...WRITERS);
    await deployment.brokers.launch(node);
    await untilInSync(deployment);
  },

  async "SIGSTOP of a broker"(deployment, random) {
    const node = pick(random, NODES);
    deployment.brokers.signal(node, "SIGSTOP");
    await sleep(1000 * REQUEST_SECONDS);
    await deployment.untilWorkedOff(...WRITERS);
    deployment.brokers.signal(node, "SIGCONT");
    await untilInSync(deployment);
  },

  async "SIGSTOP of every broker, before a lone extractor's first commit"(deployment, random) {
    const { brokers, processes } = deployment;
    const [first, second] = processes.extract;
    await Promise.all([first!.end("SIGKILL"), second!.end("SIGKILL")]);
    first!.start();
    await deployment.until("the extractor holds a share", () => first!.isActive, { everyMs: 5 });
    await sleep(50 * random());
    for (const node of NODES) brokers.signal(node, "SIGSTOP");
    await sleep(1000 * (REQUEST_SECONDS + 2));
    for (const node of NODES) brokers.signal(node, "SIGCONT");
    await deployment.untilWorkedOff("extract");
    second!.start();
    await untilInSync(deployment);
  },

  async "a link cut, until the processes beyond it are replaced"(deployment) {
    deployment.link.cut();
    await sleep(1000 * (REQUEST_SECONDS + 1));
    await deployment.untilWorkedOff(...WRITERS);
    deployment.link.mend();
  },

  async "a link that tears requests and answers"(deployment) {
    deployment.link.tear();
    await sleep(2000);
    deployment.link.mend();
  },
};
