import type { Entry, Log, Position } from "../../pipelines/log.js";
import { hasCaughtUp } from "../../pipelines/position.js";
import type { Topic, TopicName } from "../../schemas/topics.js";

export type Change<Value> =
  /** A record that is new to this subscription, or that replaces the one with its key. */
  | { type: "set"; key: string; value: Value }
  /** A record that still exists, as `value`, and no longer passes the filter. */
  | { type: "left"; key: string; value: Value }
  | { type: "deleted"; key: string }
  /** Comes once. All before it was the current state, and all after it is news. */
  | { type: "caught-up" };

export interface Step {
  entries: Entry[];
  /** Whether every key that was there at these ends has now been seen. */
  hasRead(ends: Position): boolean;
}

/** Follows topics from their start. The first step is empty, since an empty topic gives no fetch. */
export async function* stepsOf(log: Log, topics: TopicName[], signal: AbortSignal): AsyncIterable<Step> {
  yield { entries: [], hasRead: (ends) => hasCaughtUp({ position: {} }, ends) };
  for await (const fetch of log.read(topics, {}, signal)) {
    yield { entries: fetch.entries, hasRead: (ends) => hasCaughtUp(fetch, ends) };
  }
}

/** The current records that pass a filter, and then their changes. History that is not yet compacted is left out. */
export async function* changesOf<Value>(
  log: Log,
  topic: Topic<Value>,
  passes: (value: Value) => boolean,
  signal: AbortSignal,
): AsyncIterable<Change<Value>> {
  const endsAtStart = await log.ends([topic.name]);
  const known = new Set<string>();
  let current: Map<string, Change<Value>> | undefined = new Map();

  function changeOf(key: string, bytes: Uint8Array | null): Change<Value> | undefined {
    if (bytes === null) return known.delete(key) ? { type: "deleted", key } : undefined;
    const value = topic.codec.decode(bytes);
    if (!passes(value)) return known.delete(key) ? { type: "left", key, value } : undefined;
    known.add(key);
    return { type: "set", key, value };
  }

  for await (const { entries, hasRead } of stepsOf(log, [topic.name], signal)) {
    for (const { key, value } of entries) {
      const change = changeOf(key!, value);
      if (!change) continue;
      if (!current) yield change;
      else if (change.type === "set") current.set(key!, change);
      else current.delete(key!);
    }
    if (current && hasRead(endsAtStart)) {
      yield* current.values();
      current = undefined;
      yield { type: "caught-up" };
    }
  }
}
