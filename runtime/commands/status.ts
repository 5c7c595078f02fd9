import { type Consumer, type Log, roleInputs } from "../../pipelines/log.js";
import { lagBehind } from "../../pipelines/position.js";
import { countOutdated } from "../../pipelines/reextraction-progress.js";
import { currentValues } from "../../pipelines/snapshot.js";
import type { RoleStatus } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";

export const CONSUMERS = Object.keys(roleInputs) as Consumer[];

export interface Status {
  /** Those that have been extracted. */
  documents: number;
  /** Those that have been submitted, readable or not. */
  scripts: number;
  summaries: number;
  deadLetters: number;
  /** At most so many stored documents are still to be extracted again after an upgrade. */
  outdated: number;
  appearances: number;
  relationVectors: number;
  lag: Record<Consumer, number>;
  modelVersions: { personas: number | null; relations: number | null };
  tensorBackend: string | null;
  roles: RoleStatus[];
}

/** Metrics do not count: measuring the sink's lag would otherwise be a cause of it. */
export async function lagOf(log: Log, role: Consumer): Promise<number> {
  const inputs = roleInputs[role].filter((topic) => topic !== "metrics");
  const ends = await log.ends(inputs);
  return lagBehind(ends, await log.committed(role));
}

/** The state of the whole stream, from the log alone. */
export async function readStatus(log: Log): Promise<Status> {
  const roles = await currentValues(log, topics.status);
  const statusOf = (name: string) => roles.find(({ role }) => role === name);
  const lags = await Promise.all(CONSUMERS.map(async (role) => [role, await lagOf(log, role)]));
  return {
    documents: await log.count("extractions"),
    scripts: await log.count("scripts"),
    summaries: await log.count("summaries"),
    deadLetters: await log.count("dead-letters"),
    outdated: await countOutdated(log),
    appearances: await log.count("persona-assignments"),
    relationVectors: await log.count("relation-embeddings"),
    lag: Object.fromEntries(lags),
    modelVersions: {
      personas: statusOf("personas")?.modelVersion ?? null,
      relations: statusOf("relations")?.modelVersion ?? null,
    },
    tensorBackend: statusOf("relations")?.backend ?? null,
    roles,
  };
}
