import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "./client.js";
import { explain, type Failure, failureOf, isPassing, outage } from "./failures.js";

const WARN_EVERY_MS = 10_000;
/** A process that has been told to stop does not wait out an outage. What it has not committed is done again. */
const RETRY_SECONDS_WHEN_STOPPING = 10;

export interface RetryOptions {
  retrySeconds?: number;
  /** Stops the retries by throwing, for a request that is not always safe to send again. */
  beforeRetry?(failure: Failure, failingSeconds: number): void;
}

/** Waits out broker failures and leader changes. The retries of kafkajs can be neither timed nor cancelled. */
export async function retrying<Answer>(
  { settings, brokers, waiting, logger, stopping }: Client,
  closing: AbortSignal,
  attempt: () => Promise<Answer>,
  { retrySeconds = settings.kafkaRetrySeconds, beforeRetry }: RetryOptions = {},
): Promise<Answer> {
  const request = Symbol();
  let failingSince: number | undefined;
  let warnings = 0;
  try {
    for (let tries = 1; ; tries++) {
      closing.throwIfAborted();
      try {
        return await attempt();
      } catch (error) {
        closing.throwIfAborted();
        const failure = failureOf(error);
        if (!isPassing(failure)) throw explain(failure, brokers);
        const failingMs = performance.now() - (failingSince ??= performance.now());
        const patience = Math.min(retrySeconds, stopping?.aborted ? RETRY_SECONDS_WHEN_STOPPING : Infinity);
        if (failingMs >= 1000 * patience && tries >= brokers.length) throw outage(failure, brokers);
        beforeRetry?.(failure, failingMs / 1000);
        if (failingMs > WARN_EVERY_MS * (warnings + 0.5)) {
          warnings++;
          waiting.add(request);
          logger?.warn({ brokers, cause: failure.message }, "waiting for Kafka");
        }
        await sleep(Math.min(5 * 2 ** tries, 1000), undefined, { signal: closing });
      }
    }
  } finally {
    waiting.delete(request);
  }
}
