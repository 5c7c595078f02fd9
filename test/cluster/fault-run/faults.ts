import { setTimeout as sleep } from "node:timers/promises";
import { currentValues } from "../../../pipelines/snapshot.js";
import { topics } from "../../../schemas/topics.js";
import { type Deployment, SESSION_SECONDS } from "./deployment.js";
import { pick, type Random } from "./load.js";
import type { Service } from "./service.js";

type Fault = (deployment: Deployment, random: Random) => Promise<void>;

/** The victim is one that holds a share, since a fault in a standby proves nothing. */
const against =
  (servicesOf: (deployment: Deployment) => Service[]) =>
  (harm: (victim: Service, deployment: Deployment) => Promise<void>): Fault =>
  async (deployment, random) => {
    const active = () => servicesOf(deployment).filter(({ isActive }) => isActive);
    await deployment.until("a process holds a share", () => active().length > 0);
    await harm(pick(random, active()), deployment);
  };

const anExtractor = against(({ extractors }) => extractors);
const thePersonaWriter = against(({ personas }) => personas);
const theSink = against(({ sink }) => [sink]);

const restartAfter = (signal: "SIGKILL" | "SIGTERM") => async (victim: Service) => {
  await victim.end(signal);
  victim.start();
};

/** It wakes only once another process has done its work, and so wakes as a stale writer. */
const freezeUntilReplaced = (role: "extract" | "personas") => async (victim: Service, deployment: Deployment) => {
  victim.signal("SIGSTOP");
  await sleep(1000 * (SESSION_SECONDS + 1));
  await deployment.untilWorkedOff(role);
  victim.signal("SIGCONT");
};

export const FAULTS: Record<string, Fault> = {
  "kill -9 of an extractor": anExtractor(restartAfter("SIGKILL")),
  "kill -9 of the persona writer": thePersonaWriter(restartAfter("SIGKILL")),
  "kill -9 of the sink": theSink(restartAfter("SIGKILL")),
  "SIGSTOP of an extractor": anExtractor(freezeUntilReplaced("extract")),
  "SIGSTOP of the persona writer": thePersonaWriter(freezeUntilReplaced("personas")),
  "the persona writer leaves and joins": thePersonaWriter(restartAfter("SIGTERM")),

  async "an extractor joins and leaves"(deployment) {
    const { reserve } = deployment;
    reserve.start();
    await deployment.until("the new extractor holds a share", () => reserve.isActive);
    await deployment.untilWorkedOff("extract");
    await reserve.end("SIGTERM");
  },

  async "kill -9 of a broker"(deployment, random) {
    const node = pick(random, [0, 1, 2]);
    await deployment.brokers.kill(node);
    await deployment.untilWorkedOff("extract", "personas");
    await deployment.brokers.launch(node);
    await deployment.until("every replica is in sync", () => deployment.brokers.areInSync());
  },

  async "ClickHouse away"(deployment) {
    const { clickhouse, log } = deployment;
    const hasProblem = async () => (await currentValues(log, topics.status)).some(({ problem }) => problem);
    await clickhouse.end("SIGKILL");
    await deployment.until("the sink has noticed", hasProblem);
    await deployment.untilWorkedOff("extract", "personas");
    clickhouse.start();
  },
};
