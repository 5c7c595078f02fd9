import { endWith, ignoreElements, merge, type Observable, takeWhile, tap } from "rxjs";
import { ProgressLine } from "./cli/progress.js";
import { type EngineEvent, runRoles } from "./engine.js";
import { healthEndpoints } from "./http/health.js";
import { type Lags, reportLag } from "./lag.js";
import type { RoleContext } from "./roles/role.js";

/** Shows how much of each backlog of documents has been extracted. */
function backlogProgress() {
  let backlog: { line: ProgressLine; done: number; left: number } | undefined;
  const finalize = () => {
    backlog?.line.clear();
    backlog = undefined;
  };
  const next = (lags: Lags) => {
    const left = lags.get("extract") ?? 0;
    if (left === 0) return finalize();
    backlog ??= { line: new ProgressLine("documents"), done: 0, left };
    backlog.done += Math.max(0, backlog.left - left);
    backlog.left = left;
    backlog.line.update(backlog.done, backlog.done + left);
  };
  return { next, finalize };
}

/** Runs the roles that the settings name. Lag reports, health endpoints and `companions` last as long as they do. */
export function runEngine(context: RoleContext, ...companions: Observable<unknown>[]): Observable<EngineEvent> {
  const { log, settings } = context;
  const consumers = settings.roles.filter((role) => role !== "serve");
  const lags = reportLag(log, consumers).pipe(tap(backlogProgress()));
  return merge(
    runRoles(settings.roles, context).pipe(endWith(null)),
    merge(lags, healthEndpoints(context), ...companions).pipe(ignoreElements()),
  ).pipe(takeWhile((event) => event !== null));
}

/** The page's address, if this is the event that gives it. */
export const servedAt = ({ role, output }: EngineEvent): string | undefined =>
  role === "serve" ? (output as { url: string }).url : undefined;
