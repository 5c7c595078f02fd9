import { setMaxListeners } from "node:events";
import type { Client } from "./client.js";
import { ClusterView } from "./cluster-view.js";
import { type RetryOptions, retrying } from "./retrying.js";

/**
 * Asks a question until it is answered, each time with a fresh view of the cluster. A broker answers a socket's
 * requests in order, so a fetch that waits needs a connection of its own.
 */
export class Connection {
  private view?: ClusterView;
  private readonly closing = new AbortController();

  constructor(private readonly client: Client) {
    setMaxListeners(0, this.closing.signal);
  }

  request<Answer>(ask: (view: ClusterView) => Promise<Answer>, options: RetryOptions & { heldMs?: number } = {}) {
    const attempt = async () => {
      if (!this.view || this.view.session.ended) this.view = new ClusterView(this.client);
      const { view } = this;
      try {
        return await view.session.request(() => ask(view), options.heldMs);
      } catch (error) {
        view.session.end();
        throw error;
      }
    };
    return retrying(this.client, this.closing.signal, attempt, options);
  }

  /** Requests in flight are rejected. */
  close(): void {
    this.closing.abort();
    this.view?.session.end();
  }
}
