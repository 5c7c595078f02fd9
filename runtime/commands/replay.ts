import type { Entry, Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import { InputError } from "../../schemas/errors.js";
import type { DeadLetter, Kind } from "../../schemas/records.js";
import { documentTopics, topics } from "../../schemas/topics.js";

/** The dead letters with these ids, or all of them. */
export async function chooseDeadLetters(log: Log, ids: string[], kind?: Kind): Promise<DeadLetter[]> {
  const letters = (await currentValues(log, topics.deadLetters)).filter((letter) => !kind || letter.kind === kind);
  const unknown = ids.filter((id) => !letters.some(({ document }) => document === id));
  if (unknown.length > 0) {
    const named = unknown.map((id) => JSON.stringify(id)).join(", ");
    throw new InputError(`no dead letter has the id ${named}. Nothing was replayed.`);
  }
  return letters.filter(({ document }) => ids.length === 0 || ids.includes(document));
}

async function entryOf(
  log: Log,
  { kind, document, partition, offset, original }: DeadLetter,
): Promise<Entry | undefined> {
  const topic = documentTopics[kind].name;
  if (original) return { topic, key: document, value: original, partition, offset, timestamp: 0 };
  const current = (await log.lookUp(topic, [document])).get(document);
  return current?.partition === partition && current.offset === offset ? current : undefined;
}

/** Sends a dead letter's record to `extract` again, unless that would put it after a newer one. Gives why it did not. */
export async function replay(log: Log, letter: DeadLetter): Promise<string | undefined> {
  const entry = await entryOf(log, letter);
  if (!entry) return "it holds no bytes, and its record is not the latest of its id";
  return (await log.repeat(entry)) ? undefined : "its id has another record, which may be newer";
}
