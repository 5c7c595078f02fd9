import { parentPort, Worker, workerData } from "node:worker_threads";
import { dematerialize, Observable, type ObservableNotification } from "rxjs";
import { defer, firstValueFrom, type OperatorFunction, Subject, Subscription } from "rxjs";
import { DamagedState } from "../../operators/stream/state-store.js";
import type { Position } from "../../pipelines/log.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { aborted } from "./aborted.js";

/** What the operator in a thread has of the thread that started it. */
export interface Host {
  stopping: AbortSignal;
  warn(message: string): void;
  onBacklog?(left: number): void;
  /** Resolves once all that the operator has emitted is in the log, with the ends of its topics. One call at a time. */
  whenCommitted(): Promise<Position>;
}

type ToThread<In> = ObservableNotification<In> | { kind: "stop" } | { kind: "committed"; ends: Position };

type FromThread<Out> =
  | ObservableNotification<Out>
  | { kind: "warning"; message: string }
  | { kind: "backlog"; left: number }
  | { kind: "awaiting commit" }
  | { kind: "known error"; index: number; message: string };

/** An error loses its class between threads, so these travel by their place in the list. */
const KNOWN_ERRORS = [InputError, DamagedState];

/** Runs the operator that `file` serves in a thread of its own, which ends with the subscription. */
export function inThread<In, Out>(file: string, setup: unknown, host: Host): OperatorFunction<In, Out> {
  return (input) =>
    new Observable<ObservableNotification<Out>>((subscriber) => {
      const thread = new Worker(file, { workerData: setup });
      const post = (message: ToThread<In>) => thread.postMessage(message);
      const fail = (error: unknown) => subscriber.error(error);
      thread.on("error", fail).on("messageerror", fail);
      thread.on("message", (message: FromThread<Out>) => {
        if (message.kind === "warning") host.warn(message.message);
        else if (message.kind === "backlog") host.onBacklog?.(message.left);
        else if (message.kind === "known error") fail(new KNOWN_ERRORS[message.index]!(message.message));
        else if (message.kind !== "awaiting commit") subscriber.next(message);
        else host.whenCommitted().then((ends) => post({ kind: "committed", ends }), fail);
      });
      const held = new Subscription(() => void thread.terminate());
      held.add(aborted(host.stopping).subscribe(() => post({ kind: "stop" })));
      held.add(
        input.subscribe({
          next: (value) => post({ kind: "N", value }),
          complete: () => post({ kind: "C" }),
          error: fail,
        }),
      );
      return held;
    }).pipe(dematerialize());
}

/** The other end of `inThread`. Call it once, at the top of the thread's file. */
export function serveOperator<Setup, In, Out>(create: (setup: Setup, host: Host) => OperatorFunction<In, Out>): void {
  const port = parentPort!;
  const post = (message: FromThread<Out>) => port.postMessage(message);
  const stop = new AbortController();
  const input = new Subject<ObservableNotification<In>>();
  const commits = new Subject<Position>();
  port.on("message", (message: ToThread<In>) => {
    if (message.kind === "stop") stop.abort();
    else if (message.kind === "committed") commits.next(message.ends);
    else input.next(message);
  });
  port.on("messageerror", (error) => input.error(error));
  const host: Host = {
    stopping: stop.signal,
    warn: (message) => post({ kind: "warning", message }),
    onBacklog: (left) => post({ kind: "backlog", left }),
    whenCommitted() {
      post({ kind: "awaiting commit" });
      return firstValueFrom(commits);
    },
  };
  defer(() => input.pipe(dematerialize(), create(workerData, host))).subscribe({
    next: (value) => post({ kind: "N", value }),
    complete: () => post({ kind: "C" }),
    error(error: unknown) {
      const index = KNOWN_ERRORS.findIndex((known) => error instanceof known);
      post(index < 0 ? { kind: "E", error } : { kind: "known error", index, message: messageOf(error) });
    },
  });
}
