import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { KafkaSettings } from "../../settings/kafka.js";
import type { LogOptions } from "../open.js";
import { explain, type Failure, failureOf, isPassing, outage } from "./failures.js";
import type { Partition } from "./protocol.js";
import type { Security } from "./security.js";
import { Session } from "./session.js";

const WARN_EVERY_MS = 10_000;

export interface Client extends LogOptions {
  settings: KafkaSettings;
  brokers: readonly string[];
  security: Security;
}

export interface RequestOptions {
  /** How long the broker may hold the request by design, on top of the usual timeout. */
  heldMs?: number;
  retrySeconds?: number;
  /** Stops the retries by throwing, for a request that is not always safe to send again. */
  beforeRetry?(failure: Failure): void;
}

/**
 * Sends requests until they succeed, through broker failures and leader changes. A broker answers a socket's
 * requests in order, so whatever holds one (a fetch, a join) needs a connection of its own.
 */
export class Connection {
  private current?: { session: Session; started: Promise<void> };
  private nextSeed: number;
  private readonly closing = new AbortController();

  constructor(
    readonly client: Client,
    private readonly partitions: readonly Partition[] = [],
  ) {
    setMaxListeners(0, this.closing.signal);
    this.nextSeed = Math.floor(Math.random() * client.brokers.length);
  }

  async request<Answer>(ask: (session: Session) => Promise<Answer>, options: RequestOptions = {}): Promise<Answer> {
    const { settings, brokers, logger } = this.client;
    const patienceMs = 1000 * (options.retrySeconds ?? settings.kafkaRetrySeconds);
    let failingSince: number | undefined;
    let warnings = 0;
    for (let tries = 1; ; tries++) {
      try {
        return await this.attempt(ask, options.heldMs ?? 0);
      } catch (error) {
        this.closing.signal.throwIfAborted();
        const failure = failureOf(error);
        if (!isPassing(failure)) throw explain(failure, brokers);
        options.beforeRetry?.(failure);
        const failingMs = performance.now() - (failingSince ??= performance.now());
        if (failingMs >= patienceMs && tries >= brokers.length) throw outage(failure, brokers);
        if (failingMs > WARN_EVERY_MS * (warnings + 0.5)) {
          warnings++;
          logger?.warn({ brokers, cause: failure.message }, "waiting for Kafka");
        }
        await sleep(Math.min(5 * 2 ** tries, 1000), undefined, this.closing);
      }
    }
  }

  /** Requests in flight are rejected. */
  close(): void {
    this.closing.abort();
    this.current?.session.end();
  }

  private async attempt<Answer>(ask: (session: Session) => Promise<Answer>, heldMs: number): Promise<Answer> {
    this.closing.signal.throwIfAborted();
    const timeoutMs = 1000 * this.client.settings.kafkaRequestSeconds;
    if (!this.current || this.current.session.ended) this.current = this.startSession(timeoutMs);
    const { session, started } = this.current;
    const deadline = setTimeout(() => session.end(`no answer in ${timeoutMs / 1000} s`), timeoutMs + heldMs);
    let isStarted = false;
    try {
      await started;
      isStarted = true;
      return await ask(session);
    } catch (error) {
      const failure = failureOf(error);
      // That one only means that the markers of the last transaction are still being written.
      if (!isStarted || (isPassing(failure) && failure.type !== "CONCURRENT_TRANSACTIONS")) session.end();
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }

  private startSession(timeoutMs: number) {
    const { brokers, security } = this.client;
    const session = new Session(brokers[this.nextSeed++ % brokers.length]!, security, timeoutMs);
    return { session, started: session.start(this.partitions.map(({ topic }) => topic)) };
  }
}
