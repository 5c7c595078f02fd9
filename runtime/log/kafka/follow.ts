import { type Client, Connection } from "./connection.js";
import { type Cursor, FETCH_WAIT_MS, fetchSlices, type Slice } from "./fetch.js";
import { idOf } from "./protocol.js";
import type { Session } from "./session.js";

/**
 * Reads partitions from these offsets until a signal aborts, outside any group. Each leader has at most one fetch
 * outstanding, and is asked again only when its last answer has been taken.
 */
export async function* follow(client: Client, from: readonly Cursor[], signals: AbortSignal[]): AsyncIterable<Slice[]> {
  const connection = new Connection(client);
  const cursors = new Map(from.map((cursor) => [idOf(cursor), cursor]));
  const fetchesBySession = new WeakMap<Session, Map<number, Promise<[leader: number, Slice[]]>>>();

  async function nextAnswer(session: Session): Promise<Slice[]> {
    const fetches = fetchesBySession.get(session) ?? new Map();
    fetchesBySession.set(session, fetches);
    for (const [id, led] of await session.byLeader([...cursors.values()])) {
      if (fetches.has(id)) continue;
      fetches.set(
        id,
        session.broker(id).then(async (leader) => [id, await fetchSlices(leader, led)]),
      );
    }
    const [id, slices] = await Promise.race(fetches.values());
    fetches.delete(id);
    return slices;
  }

  const close = () => connection.close();
  const isAborted = () => signals.some(({ aborted }) => aborted);
  for (const signal of signals) signal.addEventListener("abort", close);
  try {
    while (!isAborted()) {
      const slices = await connection.request(nextAnswer, { heldMs: FETCH_WAIT_MS });
      for (const { topic, partition, offset } of slices)
        cursors.set(idOf({ topic, partition }), { topic, partition, offset });
      if (slices.length > 0) yield slices;
    }
  } catch (error) {
    if (!isAborted()) throw error;
  } finally {
    for (const signal of signals) signal.removeEventListener("abort", close);
    close();
  }
}
