import { map, tap } from "rxjs";
import { expect, onTestFinished } from "vitest";
import { Flow } from "../../pipelines/flow.js";
import type { Claim, Entry, Log } from "../../pipelines/log.js";
import { lagOf } from "../../runtime/commands/status.js";
import { entriesOf, patiently } from "./logs.js";

/** Runs the `extract` role as a plain copy of its input, and keeps the claims and entries that it was given. */
export function startCopier(log: Log) {
  const claims: Claim[] = [];
  const entries: Entry[] = [];
  const errors: Error[] = [];
  const subscription = log
    .work("extract", (claim) => {
      claims.push(claim);
      const flow = new Flow(claim, { stopping: new AbortController().signal });
      return flow.read().pipe(
        tap(({ items }) => entries.push(...items)),
        map((batch) => ({
          ...batch,
          items: batch.items.map((entry) => ({ ...entry, topic: "extractions" as const })),
        })),
        flow.commit(),
      );
    })
    .subscribe({ error: (error) => errors.push(error) });
  onTestFinished(() => subscription.unsubscribe());
  return { claims, entries, errors, stop: () => subscription.unsubscribe() };
}

/** Every committed copy, in order and with any repeats, once the input has been worked off. */
export async function copies(log: Log): Promise<string[]> {
  await expect.poll(() => lagOf(log, "extract"), patiently).toBe(0);
  return (await entriesOf(log, "extractions")).map(({ key, value }) => `${key}=${value}`);
}
