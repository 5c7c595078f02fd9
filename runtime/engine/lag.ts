import { concatMap, distinctUntilChanged, exhaustMap, type Observable, timer } from "rxjs";
import { isDeepStrictEqual } from "node:util";
import { measurements } from "../../operators/metrics/measurements.js";
import type { Consumer, Log } from "../../pipelines/log.js";
import { lagOf } from "../commands/status.js";

const PERIOD_MS = 1000;

type Lags = Map<Consumer, number>;

const measure = async (log: Log, roles: readonly Consumer[]): Promise<Lags> =>
  new Map(await Promise.all(roles.map(async (role) => [role, await lagOf(log, role)] as const)));

const send = (log: Log, lags: Lags) =>
  log.append([...lags].flatMap(([role, lag]) => measurements(role, Date.now(), { lag })));

export const reportLagOnce = async (log: Log, roles: readonly Consumer[]): Promise<void> =>
  send(log, await measure(log, roles));

/** Sends these roles' lag to `metrics` whenever it changes, so an idle engine writes nothing. */
export function reportLag(log: Log, roles: readonly Consumer[]): Observable<void> {
  return timer(0, PERIOD_MS).pipe(
    exhaustMap(() => measure(log, roles)),
    distinctUntilChanged<Lags>(isDeepStrictEqual),
    concatMap((lags) => send(log, lags)),
  );
}
