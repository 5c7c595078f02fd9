import { type Log, TooLarge } from "../../pipelines/log.js";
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

/** Sends a dead letter's record to `extract` again, unless that would put it after a newer one. Gives why it did not. */
export async function replay(log: Log, { kind, document, partition, offset }: DeadLetter): Promise<string | undefined> {
  try {
    const isSent = await log.repeat({ topic: documentTopics[kind].name, key: document, partition, offset });
    return isSent ? undefined : "its id has another record, which may be newer";
  } catch (error) {
    if (error instanceof TooLarge) return error.message;
    throw error;
  }
}
