import { concatMap, defer, EMPTY, exhaustMap, finalize, from, ignoreElements, interval } from "rxjs";
import { type Observable, retry, switchMap, takeUntil, tap, throwError, timer } from "rxjs";
import { blankStatus } from "../../operators/stream/status.js";
import { Flow } from "../../pipelines/flow.js";
import type { Claim } from "../../pipelines/log.js";
import { SINK_PACE, sinkPipeline } from "../../pipelines/sink.js";
import { InputError } from "../../schemas/errors.js";
import { topics } from "../../schemas/topics.js";
import { aborted } from "../engine/aborted.js";
import { Database, Unavailable } from "../analytics/database.js";
import { openTables } from "../analytics/tables.js";
import type { Role, RoleContext } from "./role.js";

const VERIFY_EVERY_MS = 5000;
const LONGEST_RETRY_MS = 5000;
/** A run that is to end cannot wait for ClickHouse for ever. */
const TRIES_AFTER_INPUT = 6;

/** From the tables' own position until the lifetime ends or ClickHouse fails. */
async function fill({ log, lifetime }: RoleContext, claim: Claim, database: Database): Promise<Observable<unknown>> {
  // An earlier attempt under this claim may have committed more than the claim began with.
  const committed = await log.committed("sink");
  const tables = await openTables(database, log, committed);
  const flow = new Flow(
    { committed, read: claim.read.bind(claim), ends: claim.ends.bind(claim), commit: claim.commit.bind(claim) },
    lifetime,
    2 * SINK_PACE.enoughBytes,
  );
  const replaced = interval(VERIFY_EVERY_MS).pipe(
    exhaustMap(() => tables.verify().then(() => tables.purge())),
    ignoreElements(),
  );
  return sinkPipeline({ flow, tables, now: Date.now }).pipe(takeUntil(replaced));
}

function fillThroughOutages(context: RoleContext, claim: Claim, database: Database): Observable<unknown> {
  const { log, logger, lifetime } = context;
  let problem: string | null | undefined;
  let failures = 0;
  let triesLeft = Infinity;
  void lifetime.inputDone?.then(() => (triesLeft = TRIES_AFTER_INPUT));

  async function report(current: string | null): Promise<void> {
    if (current === problem) return;
    if (current) logger.warn(`${current}. The sink will go on trying.`);
    else if (problem) logger.info(`${database.name} is back`);
    problem = current;
    const backend = context.settings.clickhouse ? "ClickHouse server" : "chdb";
    await log.append([topics.status.message({ ...blankStatus("sink"), backend, problem })]);
  }

  function pause(error: unknown): Observable<unknown> {
    if (!(error instanceof Unavailable)) return throwError(() => error);
    if (--triesLeft <= 0) return throwError(() => new InputError(error.message));
    const wait = timer(Math.min(250 * 2 ** failures++, LONGEST_RETRY_MS)).pipe(takeUntil(aborted(lifetime.stopping)));
    return from(report(error.message)).pipe(switchMap(() => wait));
  }

  return defer(async () => {
    if (lifetime.stopping.aborted) return EMPTY;
    const filling = await fill(context, claim, database);
    // Tables that can be read may still refuse every insert, so after a failure only a commit is good news.
    if (problem === undefined) await report(null);
    return filling;
  }).pipe(
    concatMap((filling) => filling),
    tap(() => (failures = 0)),
    concatMap((commit) => report(null).then(() => commit)),
    retry({ delay: pause }),
  );
}

export const sinkRole: Role = (context) =>
  defer(() => Database.open(context.settings)).pipe(
    concatMap((database) =>
      context.log
        .work("sink", (claim) => fillThroughOutages(context, claim, database))
        .pipe(finalize(() => void database.close())),
    ),
  );
