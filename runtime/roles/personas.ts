import { Flow } from "../../pipelines/flow.js";
import { personaPipeline } from "../../pipelines/personas.js";
import { personaTicks, readOwnRecords, withLearner } from "../personas/learner-thread.js";
import type { Role } from "./role.js";

export const personasRole: Role = ({ log, settings, logger, lifetime }) =>
  log.work("personas", (claim) =>
    withLearner({ settings, own: () => readOwnRecords(log), warn: (message) => logger.warn(message) }, (learner) =>
      personaPipeline({ flow: new Flow(claim, lifetime), committed: claim.committed, learner, ticks: personaTicks }),
    ),
  );
