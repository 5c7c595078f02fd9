import { defer, map, merge, mergeMap, type Observable, tap } from "rxjs";
import type { Role, RoleContext } from "../roles/role.js";
import type { RoleName } from "../settings/engine.js";

/** Loaded on demand, so that a process pays only for the roles that it runs. */
const ROLES: Record<RoleName, () => Promise<Role>> = {
  extract: async () => (await import("../roles/extract.js")).extractRole,
  personas: async () => (await import("../roles/personas.js")).personasRole,
  relations: async () => (await import("../roles/relations.js")).relationsRole,
  sink: async () => (await import("../roles/sink.js")).sinkRole,
  serve: async () => (await import("../roles/serve.js")).serveRole,
};

/** A role's input is done when every role of the stages before it has completed. */
const STAGES: RoleName[][] = [["extract"], ["personas", "relations"], ["sink"], ["serve"]];

export interface EngineEvent {
  role: RoleName;
  output: unknown;
}

/** Runs roles side by side until the context's lifetime ends. If one fails, all stop. */
export function runRoles(names: readonly RoleName[], context: RoleContext): Observable<EngineEvent> {
  return defer(() => {
    const running: Observable<EngineEvent>[] = [];
    let { inputDone } = context.lifetime;
    for (const stage of STAGES) {
      const lifetime = { ...context.lifetime, inputDone };
      const completions = stage
        .filter((name) => names.includes(name))
        .map(
          (name) =>
            new Promise<void>((complete) =>
              running.push(runRole(name, { ...context, lifetime }).pipe(tap({ complete }))),
            ),
        );
      inputDone &&= Promise.all([inputDone, ...completions]).then(() => {});
    }
    return merge(...running);
  });
}

function runRole(name: RoleName, context: RoleContext): Observable<EngineEvent> {
  const logger = context.logger.child({ role: name });
  return defer(ROLES[name]).pipe(
    mergeMap((role) => role({ ...context, logger })),
    tap({ subscribe: () => logger.debug("started"), complete: () => logger.debug("finished") }),
    map((output) => ({ role: name, output })),
  );
}
