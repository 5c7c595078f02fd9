import { randomInt } from "node:crypto";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import kafkajs, { type ISocketFactoryArgs, type Kafka, type RetryOptions } from "kafkajs";
import type { Client } from "./client.js";
import { denial, failureOf } from "./failures.js";
import "./kafkajs.js";

const KEEP_ALIVE_MS = 60_000;

/** Successive sessions begin with successive brokers, so that one that is silent cannot hold them all up. */
let nextSeed = randomInt(1000);

export interface SessionOptions {
  retry: RetryOptions;
  onSocketClosed?(): void;
}

/**
 * An instance of kafkajs, and its sockets. Cutting them is the one way to make it give up a request: its own timeout
 * leaves a dead socket in use, and `disconnect` waits for answers.
 */
export class Session {
  readonly kafka: Kafka;
  ended = false;
  private readonly sockets = new Set<Socket>();
  /** While this is set no socket opens, so that the retries of kafkajs fail at once. */
  private cutBecause?: string;
  /** When a broker will not name a coordinator, kafkajs logs why and reports only that none was found. */
  private denied?: string;

  constructor(
    private readonly client: Client,
    private readonly options: SessionOptions,
  ) {
    const { brokers, security, settings } = client;
    const seed = nextSeed++ % brokers.length;
    this.kafka = new kafkajs.Kafka({
      brokers: [...brokers.slice(seed), ...brokers.slice(0, seed)],
      clientId: "dramatis",
      sasl: security.sasl,
      retry: options.retry,
      connectionTimeout: 1000 * settings.kafkaRequestSeconds,
      enforceRequestTimeout: false,
      socketFactory: (address) => this.openSocket(address),
      logLevel: kafkajs.logLevel.ERROR,
      logCreator:
        () =>
        ({ log: { message, error } }) => {
          if (/FindCoordinator|GroupCoordinator/.test(message) && /authorization failed/i.test(error))
            this.denied = error;
        },
    });
  }

  /** `heldMs` is how long the broker may hold the request by design, on top of the usual timeout. */
  async request<Answer>(send: () => Promise<Answer>, heldMs = 0): Promise<Answer> {
    const seconds = this.client.settings.kafkaRequestSeconds;
    const deadline = setTimeout(() => this.cutSockets(`no answer in ${seconds} s`), 1000 * seconds + heldMs);
    try {
      return await send();
    } catch (error) {
      throw this.explain(error);
    } finally {
      clearTimeout(deadline);
      if (!this.ended) this.cutBecause = undefined;
    }
  }

  explain(error: unknown): unknown {
    const isHidden = failureOf(error).name === "KafkaJSGroupCoordinatorNotFound";
    return isHidden && this.denied ? denial(this.denied, this.client.brokers) : error;
  }

  /** Requests in flight are rejected. */
  end(): void {
    this.ended = true;
    this.cutSockets("the connection was closed");
  }

  private cutSockets(reason: string): void {
    this.cutBecause ??= reason;
    for (const socket of this.sockets) socket.destroy(new Error(reason));
  }

  private openSocket({ host, port, onConnect }: ISocketFactoryArgs): Socket {
    if (this.cutBecause) throw new Error(this.cutBecause);
    const { tls } = this.client.security;
    const socket = tls
      ? connectTls({ host, port, secureContext: tls, servername: isIP(host) ? undefined : host }, onConnect)
      : connect({ host, port }, onConnect);
    this.sockets.add(socket);
    return socket
      .setNoDelay()
      .setKeepAlive(true, KEEP_ALIVE_MS)
      .once("close", () => {
        this.sockets.delete(socket);
        this.options.onSocketClosed?.();
      });
  }
}
