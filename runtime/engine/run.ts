import { concatWith, defer, EMPTY, endWith, ignoreElements, merge, mergeMap, type Observable, takeWhile } from "rxjs";
import { showBacklog } from "./backlog-progress.js";
import { type EngineEvent, runRoles } from "./engine.js";
import { healthEndpoints } from "../http/health.js";
import { reportLag, reportLagOnce } from "./lag.js";
import type { Consumer } from "../../pipelines/log.js";
import type { RoleContext } from "../roles/role.js";

/** The roles that hold the embedded ClickHouse would otherwise shut `find` and its like out. */
function tablesForCommands({ settings }: RoleContext): Observable<unknown> {
  if (settings.clickhouse || !settings.roles.some((role) => role === "sink" || role === "serve")) return EMPTY;
  return defer(() => import("../analytics/sharing.js")).pipe(mergeMap(({ shareTables }) => shareTables(settings)));
}

/**
 * A run that has read all its input ends between two reports, and Grafana would show the earlier one for ever. So it
 * reports once more, and a sink that fills a ClickHouse server, which outlives it, runs again to store that.
 */
function lastLagReport(context: RoleContext, consumers: Consumer[]): Observable<never> {
  const { log, settings, lifetime } = context;
  if (lifetime.stopping.aborted) return EMPTY;
  const storing = settings.clickhouse && consumers.includes("sink") ? runRoles(["sink"], context) : EMPTY;
  return defer(() => reportLagOnce(log, consumers)).pipe(concatWith(storing), ignoreElements());
}

/** Runs the roles that the settings name. Lag reports, health endpoints and `companions` last as long as they do. */
export function runEngine(context: RoleContext, ...companions: Observable<unknown>[]): Observable<EngineEvent> {
  const { log, logger, settings } = context;
  const consumers = settings.roles.filter((role) => role !== "serve");
  const backlog = consumers.includes("extract") ? showBacklog(log, logger) : EMPTY;
  return merge(
    runRoles(settings.roles, context).pipe(endWith(null)),
    merge(reportLag(log, consumers), backlog, healthEndpoints(context), tablesForCommands(context), ...companions).pipe(
      ignoreElements(),
    ),
  ).pipe(
    takeWhile((event) => event !== null),
    concatWith(defer(() => lastLagReport(context, consumers))),
  );
}

/** The page's address, if this is the event that gives it. */
export const servedAt = ({ role, output }: EngineEvent): string | undefined =>
  role === "serve" ? (output as { url: string }).url : undefined;
