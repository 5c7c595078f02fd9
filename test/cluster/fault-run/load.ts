import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "../../../pipelines/log.js";
import { toDocument } from "../../../schemas/document.js";
import { documentTopics, type Message } from "../../../schemas/topics.js";

const NAMES = ["Mara", "Ivan", "Helen", "Oscar", "Ruth", "Felix", "Nora", "Victor"];
const VERBS = ["rescues", "betrays", "follows", "kills", "marries", "warns", "attacks", "helps"];
const PAUSE_MS = 100;

export type Random = () => number;

export const pick = <Item>(random: Random, items: readonly Item[]): Item => items[Math.floor(random() * items.length)]!;

/** An insert, revision, removal or unreadable revision of one of a fixed set of ids. Its title is its serial number. */
function change(random: Random, documents: number, serial: number): Message {
  const number = Math.floor(random() * documents);
  const topic = number % 2 === 0 ? documentTopics.script : documentTopics.summary;
  const id = `work-${number}`;
  const chance = random();
  if (chance < 0.2) return topic.tombstone(id);
  if (chance < 0.25) return { topic: topic.name, key: id, value: Buffer.from(`{"unreadable": ${serial}`) };

  const first = Math.floor(random() * NAMES.length);
  const cast = [0, 1, 2].map((step) => NAMES[(first + step) % NAMES.length]!);
  const lines = Array.from({ length: 12 }, (_, line) => {
    const deed = `${cast[(line + 1) % 3]} ${pick(random, VERBS)} ${cast[(line + 2) % 3]}.`;
    return topic === documentTopics.script ? `${cast[line % 3]!.toUpperCase()}: I know that ${deed}` : deed;
  });
  return topic.message(
    toDocument({ id, title: String(serial), series: `series-${number % 5}`, text: lines.join("\n") }),
  );
}

/** Writes changes until the signal aborts. Gives how many were acknowledged. */
export async function writeLoad(
  log: Log,
  { documents, changesPerSecond }: { documents: number; changesPerSecond: number },
  random: Random,
  signal: AbortSignal,
): Promise<number> {
  let written = 0;
  while (!signal.aborted) {
    const length = Math.ceil((changesPerSecond * PAUSE_MS) / 1000);
    await log.append(Array.from({ length }, (_, index) => change(random, documents, written + index)));
    written += length;
    await sleep(PAUSE_MS);
  }
  return written;
}
