import { parentPort, Worker, workerData } from "node:worker_threads";
import { dematerialize, Observable, type ObservableNotification } from "rxjs";
import { defer, type OperatorFunction, Subject, Subscription } from "rxjs";
import { InputError } from "../../schemas/errors.js";
import { aborted } from "./aborted.js";

/** What the operator in a thread has of the thread that started it. */
export interface Host {
  stopping: AbortSignal;
  warn(message: string): void;
}

type ToThread<In> = ObservableNotification<In> | { kind: "stop" };

/** An error loses its class between threads, so a refusal travels as its message. */
type FromThread<Out> = ObservableNotification<Out> | { kind: "refusal" | "warning"; message: string };

/** Runs the operator that `file` serves in a thread of its own, which ends with the subscription. */
export function inThread<In, Out>(file: string, setup: unknown, { stopping, warn }: Host): OperatorFunction<In, Out> {
  return (input) =>
    new Observable<ObservableNotification<Out>>((subscriber) => {
      const thread = new Worker(file, { workerData: setup });
      const post = (message: ToThread<In>) => thread.postMessage(message);
      const fail = (error: unknown) => subscriber.error(error);
      thread.on("error", fail).on("messageerror", fail);
      thread.on("message", (message: FromThread<Out>) => {
        if (!("message" in message)) subscriber.next(message);
        else if (message.kind === "warning") warn(message.message);
        else fail(new InputError(message.message));
      });
      const held = new Subscription(() => void thread.terminate());
      held.add(aborted(stopping).subscribe(() => post({ kind: "stop" })));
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
  port.on("message", (message: ToThread<In>) => (message.kind === "stop" ? stop.abort() : input.next(message)));
  port.on("messageerror", (error) => input.error(error));
  const host = { stopping: stop.signal, warn: (message: string) => post({ kind: "warning", message }) };
  defer(() => input.pipe(dematerialize(), create(workerData, host))).subscribe({
    next: (value) => post({ kind: "N", value }),
    complete: () => post({ kind: "C" }),
    error: (error: unknown) =>
      post(error instanceof InputError ? { kind: "refusal", message: error.message } : { kind: "E", error }),
  });
}
