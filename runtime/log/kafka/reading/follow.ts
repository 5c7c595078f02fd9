import type { ClusterView } from "../client/cluster-view.js";
import { Connection } from "../client/connection.js";
import type { ConnectionPool } from "../client/connection-pool.js";
import { type Cursor, idOf } from "../partitions.js";
import { FETCH_WAIT_MS, type FetchResult, fetchSlices, type Slice, stepOverEmptyBatch } from "./fetch.js";

/**
 * Reads partitions from these offsets until a signal aborts, outside any group, which the consumer of kafkajs cannot.
 * Each leader has at most one fetch outstanding, and is asked again only when its last answer has been taken.
 */
export async function* follow(
  pool: ConnectionPool,
  from: readonly Cursor[],
  signals: AbortSignal[],
): AsyncIterable<Slice[]> {
  const [connection, probe] = [pool.take(), new Connection(pool.client)];
  const cursors = new Map(from.map((cursor) => [idOf(cursor), cursor]));
  const fetchesByView = new WeakMap<ClusterView, Map<string, Promise<[nodeId: string, FetchResult]>>>();

  async function nextAnswer(view: ClusterView): Promise<FetchResult> {
    const fetches = fetchesByView.get(view) ?? new Map();
    fetchesByView.set(view, fetches);
    for (const [nodeId, led] of await view.byLeader([...cursors.values()])) {
      if (fetches.has(nodeId)) continue;
      // Each has a deadline of its own, or the answers of one leader would hide the silence of another for ever.
      const fetch = view.session.request(() => fetchSlices(view, nodeId, led), FETCH_WAIT_MS);
      fetches.set(
        nodeId,
        fetch.then((result) => [nodeId, result]),
      );
    }
    const [nodeId, result] = await Promise.race(fetches.values());
    fetches.delete(nodeId);
    return result;
  }

  async function nextSlices(): Promise<Slice[]> {
    const held = { heldMs: FETCH_WAIT_MS };
    const { slices, stuck } = await connection.request(nextAnswer, held);
    // While others move, a partition may only have found no room in the reply.
    for (const cursor of slices.length === 0 ? stuck : []) {
      slices.push(...(await probe.request((view) => stepOverEmptyBatch(view, cursor), held)));
      if (slices.length > 0) break;
    }
    return slices;
  }

  const close = () => [connection, probe].forEach((each) => each.close());
  const isAborted = () => signals.some(({ aborted }) => aborted);
  for (const signal of signals) signal.addEventListener("abort", close);
  try {
    while (!isAborted()) {
      const slices = await nextSlices();
      for (const { records: _, ...cursor } of slices) cursors.set(idOf(cursor), cursor);
      if (slices.length > 0) yield slices;
    }
  } catch (error) {
    if (!isAborted()) throw error;
  } finally {
    for (const signal of signals) signal.removeEventListener("abort", close);
    probe.close();
    // With one partition, no fetch is left waiting at a leader.
    if (from.length === 1 && !isAborted()) pool.giveBack(connection);
    else connection.close();
  }
}
