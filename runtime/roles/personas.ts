import { defer, mergeMap } from "rxjs";
import { Flow } from "../../pipelines/flow.js";
import { modelPipeline } from "../../pipelines/model.js";
import { readOwnRecords, updatePersonasInThread } from "../personas/persona-thread.js";
import type { Role } from "./role.js";

export const personasRole: Role = ({ log, settings, logger, lifetime }) => {
  const host = { stopping: lifetime.stopping, warn: (message: string) => logger.warn(message) };
  return log.work("personas", (claim) =>
    defer(() => readOwnRecords(log)).pipe(
      mergeMap((own) => modelPipeline(new Flow(claim, lifetime), updatePersonasInThread({ settings, own }, host))),
    ),
  );
};
