import type { Client } from "./client.js";
import { Connection } from "./connection.js";

const IDLE_CONNECTIONS = 2;

/** Keeps connections between short reads, for which the handshakes would take longer than the fetch. */
export class ConnectionPool {
  private readonly idle: Connection[] = [];

  constructor(readonly client: Client) {}

  take(): Connection {
    return this.idle.pop() ?? new Connection(this.client);
  }

  giveBack(connection: Connection): void {
    if (this.idle.push(connection) > IDLE_CONNECTIONS) this.idle.shift()!.close();
  }

  close(): void {
    for (const connection of this.idle.splice(0)) connection.close();
  }
}
