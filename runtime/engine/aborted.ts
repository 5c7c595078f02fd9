import { defer, fromEvent, type Observable, of } from "rxjs";

/** Emits when the signal aborts, or at once if it already has. */
export const aborted = (signal: AbortSignal): Observable<unknown> =>
  defer(() => (signal.aborted ? of(null) : fromEvent(signal, "abort")));
