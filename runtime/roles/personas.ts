import { concatMap, dematerialize, interval, materialize } from "rxjs";
import { Flow } from "../../pipelines/flow.js";
import { personaPipeline } from "../../pipelines/personas.js";
import { learnerThread } from "../personas/learner-thread.js";
import type { Role } from "./role.js";

const TICK_MS = 1000;

export const personasRole: Role = ({ log, settings, logger, lifetime }) =>
  log.work("personas", (claim) =>
    learnerThread(log, settings, logger).pipe(
      concatMap((learner) => {
        const flow = new Flow(claim, lifetime);
        return personaPipeline({ flow, committed: claim.committed, learner, ticks: interval(TICK_MS) }).pipe(
          materialize(),
        );
      }),
      // The pipeline's end is the role's, which ends the thread.
      dematerialize(),
    ),
  );
