import type { Topic, TopicName } from "../schemas/topics.js";
import type { Claim, Entry, Fetch, Log, Position } from "./log.js";
import { hasCaughtUp } from "./position.js";

type Readable = Pick<Log, "read" | "ends">;

/** Reads until it has caught up with these ends. */
export async function* readUntil(read: Claim["read"], from: Position, ends: Position): AsyncIterable<Fetch> {
  if (hasCaughtUp({ position: from }, ends)) return;
  const reading = new AbortController();
  try {
    for await (const fetch of read(from, reading.signal)) {
      yield fetch;
      if (hasCaughtUp(fetch, ends)) return;
    }
  } finally {
    reading.abort();
  }
}

/** All that the topics hold now. A key may come more than once: its last entry is the one that counts. */
export async function* readToEnd(log: Readable, topics: readonly TopicName[]): AsyncIterable<Entry[]> {
  const fetches = readUntil((from, signal) => log.read(topics, from, signal), {}, await log.ends(topics));
  for await (const { entries } of fetches) yield entries;
}

/** The bytes that each key of a compacted topic has now. Only those that it `keeps` are held in memory. */
export async function currentBytes(
  log: Readable,
  topic: TopicName,
  keeps = (_key: string, _value: Uint8Array) => true,
): Promise<Map<string, Uint8Array>> {
  const current = new Map<string, Uint8Array>();
  for await (const entries of readToEnd(log, [topic])) {
    for (const { key, value } of entries) {
      if (key === null) continue;
      if (value && keeps(key, value)) current.set(key, value);
      else current.delete(key);
    }
  }
  return current;
}

export async function currentValues<Value>(log: Readable, topic: Topic<Value>): Promise<Value[]> {
  return Array.from((await currentBytes(log, topic.name)).values(), (bytes) => topic.codec.decode(bytes));
}
