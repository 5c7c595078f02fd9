import type { ClickHouseClient } from "@clickhouse/client";
import pLimit, { type LimitFunction } from "p-limit";

/**
 * Lends each client to one request at a time, in the order of asking. A chdb connection runs one statement at a time,
 * and any more would wait on the threads that Node reads files with.
 */
export class Connections {
  private readonly idle: ClickHouseClient[];
  private readonly inTurn: LimitFunction;
  private readonly unanswered = new Set<Promise<unknown>>();

  /** A client that takes several requests at once is listed that often. */
  constructor(private readonly clients: ClickHouseClient[]) {
    this.idle = [...clients];
    this.inTurn = pLimit(clients.length);
  }

  use<Result>(send: (client: ClickHouseClient) => Promise<Result>): Promise<Result> {
    const answer = this.inTurn(async () => {
      const client = this.idle.pop()!;
      return send(client).finally(() => this.idle.push(client));
    });
    this.unanswered.add(answer);
    return answer.finally(() => this.unanswered.delete(answer));
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.unanswered);
    await Promise.all(Array.from(new Set(this.clients), (client) => client.close()));
  }
}
