import type { Topic, TopicName } from "../schemas/topics.js";
import type { Entry, Log } from "./log.js";
import { reaches } from "./position.js";

type Readable = Pick<Log, "read" | "ends">;

/** All that the topics hold now. A key may come more than once: its last entry is the one that counts. */
export async function* readToEnd(log: Readable, topics: readonly TopicName[]): AsyncIterable<Entry[]> {
  const ends = await log.ends(topics);
  if (reaches({}, ends)) return;
  const reading = new AbortController();
  try {
    for await (const { entries, position, more } of log.read(topics, {}, reading.signal)) {
      yield entries;
      if (!more && reaches(position, ends)) return;
    }
  } finally {
    reading.abort();
  }
}

/** The bytes that each key of a compacted topic has now. */
export async function currentBytes(log: Readable, topic: TopicName): Promise<Map<string, Uint8Array>> {
  const current = new Map<string, Uint8Array>();
  for await (const entries of readToEnd(log, [topic])) {
    for (const { key, value } of entries) {
      if (key === null) continue;
      if (value) current.set(key, value);
      else current.delete(key);
    }
  }
  return current;
}

export async function currentValues<Value>(log: Readable, topic: Topic<Value>): Promise<Value[]> {
  return Array.from((await currentBytes(log, topic.name)).values(), (bytes) => topic.codec.decode(bytes));
}
