import type { Logger } from "pino";
import { concatWith, defer, ignoreElements, tap } from "rxjs";
import { ROLE } from "../../operators/relations/stream/outputs.js";
import type { Commit } from "../../pipelines/flow.js";
import type { Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import type { RoleStatus } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { relationModel } from "../relations/relation-model.js";
import { runModel } from "./model.js";
import type { Role } from "./role.js";

/** Logs what is new in each of the role's status records. */
function statusLogger(logger: Logger): (commit: Commit) => void {
  let before: RoleStatus | undefined;
  return ({ messages }) => {
    for (const { topic, value } of messages) {
      if (topic !== "status" || !value) continue;
      const status = topics.status.codec.decode(value);
      const { problem, backend, details } = status;
      const isNew = (name: string) => before !== undefined && details[name] !== before.details[name];
      if (details.state === "retrying") logger.warn({ problem }, "the encoder failed");
      if (backend !== null && (backend !== before?.backend || isNew("passedOver")))
        logger.info({ backend, passedOver: details.passedOver || undefined }, "the encoder's backend");
      if (isNew("lastRound")) logger.info({ encoder: details.encoder }, details.lastRound);
      before = status;
    }
  };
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
    tap(statusLogger(logger)),
    concatWith(defer(async () => inputDone && !stopping.aborted && reportGivingUp(log, logger)).pipe(ignoreElements())),
  );
};
