import type { Logger } from "pino";
import { concatWith, defer, ignoreElements, tap } from "rxjs";
import { ROLE } from "../../operators/relations/stream/outputs.js";
import type { Commit } from "../../pipelines/flow.js";
import type { Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import { topics } from "../../schemas/topics.js";
import { relationModel } from "../relations/relation-model.js";
import { runModel } from "./model.js";
import type { Role } from "./role.js";

function logStatus({ messages }: Commit, logger: Logger): void {
  for (const { topic, value } of messages) {
    if (topic !== "status" || !value) continue;
    const { problem, backend, modelVersion, details } = topics.status.codec.decode(value);
    if (details.state === "retrying") logger.warn({ problem }, "the encoder failed");
    if (details.state === "training") logger.info({ encoder: details.encoder }, "training the encoder");
    if (details.state === "idle" && details.lastRound) logger.info({ modelVersion, backend }, details.lastRound);
  }
}

/** Throwing would stop the other roles, whose work is still wanted, so the failure shows in the exit status alone. */
async function reportGivingUp(log: Log, logger: Logger): Promise<void> {
  const { problem } = (await currentValues(log, topics.status)).find(({ role }) => role === ROLE) ?? {};
  if (!problem) return;
  logger.error({ problem }, "the relation encoder was not retrained");
  process.exitCode = 1;
}

export const relationsRole: Role = (context) => {
  const { log, logger, lifetime } = context;
  const { stopping, inputDone } = lifetime;
  return runModel(relationModel, context).pipe(
    tap((commit) => logStatus(commit, logger)),
    concatWith(defer(async () => inputDone && !stopping.aborted && reportGivingUp(log, logger)).pipe(ignoreElements())),
  );
};
