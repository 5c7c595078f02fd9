import type { Entry, Log } from "../../pipelines/log.js";
import { readToEnd } from "../../pipelines/snapshot.js";
import { decodeInput } from "../../schemas/document.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { type Topic, topicsByName } from "../../schemas/topics.js";
import { jsonLines } from "../json-lines.js";

function topicNamed(name: string): Topic<unknown> {
  const known: Topic<unknown>[] = Object.values(topicsByName);
  const topic = known.find((each) => name === each.name || name.endsWith(`.${each.name}`));
  if (topic) return topic;
  throw new InputError(`there is no topic "${name}". The topics are ${Object.keys(topicsByName).join(", ")}.`);
}

function shown(topic: Topic<unknown>, { key, value }: Entry): object {
  if (value === null) return { key, deleted: true };
  try {
    return { ...(decodeInput(topic, value) as object) };
  } catch (error) {
    return { key, unreadable: messageOf(error) };
  }
}

/** A topic's records as JSON Lines. A tombstone is `{"key": …, "deleted": true}`. */
export async function* tailTopic(
  log: Log,
  name: string,
  options: { new?: boolean; follow: boolean },
  stopping: AbortSignal,
): AsyncIterable<string> {
  const topic = topicNamed(name);
  const lines = (entries: Entry[]) => jsonLines(entries.map((entry) => shown(topic, entry)));
  if (options.follow) {
    const from = options.new ? await log.ends([topic.name]) : {};
    for await (const { entries } of log.read([topic.name], from, stopping)) yield lines(entries);
  } else if (!options.new) {
    for await (const entries of readToEnd(log, [topic.name])) yield lines(entries);
  }
}
