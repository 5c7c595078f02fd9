import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "../../pipelines/log.js";
import { toDocument } from "../../schemas/document.js";
import { keyOf } from "../../schemas/keys.js";
import { topics } from "../../schemas/topics.js";

/** Polls, and fails if the engine does. */
export async function until(holds: () => Promise<boolean>, running: Promise<unknown>): Promise<void> {
  while (!(await holds())) await Promise.race([sleep(10), running]);
}

/** A summary whose passage through a running engine can be watched. */
export function probe(log: Log, running: Promise<unknown>, id = "probe") {
  const text = "Nora Quill robs a bank, shoots the guard and flees the city. She hides in a barn.";
  const key = keyOf("summary", id, "Nora Quill");
  const isAssigned = async () => (await log.lookUp("persona-assignments", [key])).has(key);
  return {
    async add() {
      await log.append([topics.summaries.message(toDocument({ id, text }))]);
      await until(isAssigned, running);
    },
    gone: () => until(async () => !(await isAssigned()), running),
  };
}
