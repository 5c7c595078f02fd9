import { join } from "node:path";
import type { Logger } from "pino";
import { concatWith, defer, ignoreElements, mergeMap, tap } from "rxjs";
import { ROLE } from "../../operators/relations/stream/status.js";
import { type Commit, Flow } from "../../pipelines/flow.js";
import type { Log } from "../../pipelines/log.js";
import { relationPipeline } from "../../pipelines/relations.js";
import { currentValues } from "../../pipelines/snapshot.js";
import { topics } from "../../schemas/topics.js";
import { aborted } from "../engine/aborted.js";
import { withRelationPorts } from "../relations/ports.js";
import type { Role } from "./role.js";

const readPublished = async (log: Log) => ({
  embeddings: await currentValues(log, topics.relationEmbeddings),
  archetypes: await currentValues(log, topics.relationArchetypes),
  status: (await currentValues(log, topics.status)).find(({ role }) => role === ROLE),
});

function logStatus({ messages }: Commit, logger: Logger): void {
  for (const { topic, value } of messages) {
    if (topic !== "status" || !value) continue;
    const { problem, backend, modelVersion, details } = topics.status.codec.decode(value);
    if (details.state === "retrying") logger.warn({ problem }, "the encoder failed");
    if (details.state === "training") logger.info({ backend, encoder: details.encoder }, "training the encoder");
    if (details.state === "embedding") logger.info({ modelVersion }, details.lastRound);
  }
}

/** Throwing would stop the other roles, whose work is still wanted, so the failure shows in the exit status alone. */
async function reportGivingUp(log: Log, logger: Logger): Promise<void> {
  const { problem } = (await currentValues(log, topics.status)).find(({ role }) => role === ROLE) ?? {};
  if (!problem) return;
  logger.error({ problem }, "relation vectors were not brought up to date");
  process.exitCode = 1;
}

export const relationsRole: Role = ({ log, settings, logger, lifetime }) => {
  const { stopping, inputDone } = lifetime;
  const folder = join(settings.data, "relations");
  const commits = log.work("relations", (claim) =>
    withRelationPorts({ settings, folder, untilIdle: inputDone !== undefined, stop: aborted(stopping) }, (ports) =>
      defer(() => readPublished(log)).pipe(
        mergeMap((published) =>
          relationPipeline({ ...ports, published, flow: new Flow(claim, lifetime), committed: claim.committed }),
        ),
      ),
    ),
  );
  return commits.pipe(
    tap((commit) => logStatus(commit, logger)),
    concatWith(defer(async () => inputDone && !stopping.aborted && reportGivingUp(log, logger)).pipe(ignoreElements())),
  );
};
