import type { Logger } from "pino";
import { defer, exhaustMap, finalize, type Observable, tap, timer } from "rxjs";
import { type Log, roleInputs } from "../../pipelines/log.js";
import { lagBehind } from "../../pipelines/position.js";
import { countOutdated } from "../../pipelines/reextraction-progress.js";
import { ProgressLine } from "../cli/progress.js";

const PERIOD_MS = 1000;

interface Backlog {
  unit: string;
  left: number;
}

/** One topic at a time, because a script takes many times as long as a summary and would spoil its time left. */
async function firstBacklog(log: Log): Promise<Backlog | undefined> {
  const committed = await log.committed("extract");
  for (const topic of roleInputs.extract) {
    const left = lagBehind(await log.ends([topic]), committed);
    if (left > 0) return { unit: topic, left };
  }
  const left = await countOutdated(log);
  return left > 0 ? { unit: "stored documents extracted again", left } : undefined;
}

/** Shows itself as a line on a terminal, and otherwise in the structured log. */
const progressInLog = (unit: string, logger: Logger): ProgressLine =>
  new ProgressLine(unit, process.stderr.isTTY ? process.stderr : { write: (line) => logger.info(line.trimEnd()) });

/** Shows a backlog going down, given how much of it is left from time to time. */
export function countdown(unit: string, logger: Logger): (left: number) => void {
  let shown: { line: ProgressLine; left: number; done: number } | undefined;
  return (left) => {
    if (left === 0) {
      shown?.line.clear();
      shown = undefined;
    } else if (shown) {
      shown.done += Math.max(0, shown.left - left);
      shown.left = left;
      shown.line.update(shown.done, shown.done + left);
    } else shown = { line: progressInLog(unit, logger), left, done: 0 };
  };
}

/** Shows how much of a backlog has been extracted. */
export function showBacklog(log: Log, logger: Logger): Observable<unknown> {
  return defer(() => {
    let shown: { unit: string; update(left: number): void } | undefined;
    function show(backlog?: Backlog): void {
      if (shown?.unit !== backlog?.unit) {
        shown?.update(0);
        shown = backlog && { unit: backlog.unit, update: countdown(backlog.unit, logger) };
      }
      shown?.update(backlog!.left);
    }
    return timer(0, PERIOD_MS).pipe(
      exhaustMap(() => firstBacklog(log)),
      tap(show),
      finalize(() => show()),
    );
  });
}
