import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "../../../pipelines/log.js";
import { Producer } from "../../../runtime/log/kafka/writing/producer.js";
import type { Settings } from "../../../runtime/settings/schema.js";
import type { Correction } from "../../../schemas/correction.js";
import { toDocument } from "../../../schemas/document.js";
import { documentTopics, type Message, topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";

const NAMES = ["Mara", "Ivan", "Helen", "Oscar", "Ruth", "Felix", "Nora", "Victor"];
const VERBS = ["rescues", "betrays", "follows", "kills", "marries", "warns", "attacks", "helps"];
const SERIES = 5;
const PAUSE_MS = 400;

export type Random = () => number;

export const pick = <Item>(random: Random, items: readonly Item[]): Item => items[Math.floor(random() * items.length)]!;

/** An insert, revision, removal or unreadable revision of a document. Its title is its serial number. */
function change(random: Random, number: number, serial: number): Message {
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
  const series = `series-${number % SERIES}`;
  return topic.message(toDocument({ id, title: String(serial), series, text: lines.join("\n") }));
}

/** A correction of any type, or its undoing. There are few enough that most are made and undone many times. */
function correction(random: Random): Message {
  const number = Math.floor(random() * SERIES);
  const scope = `series-${number}`;
  const made = pick<Correction>(random, [
    { type: "persona-name", persona: number, name: pick(random, NAMES) },
    { type: "persona", scope, character: "Mara", persona: number },
    { type: "relationship", scope, subject: "Mara", object: "Ivan", kinds: ["spouse"] },
    { type: "merge", scope, character: "Oscar", into: "Felix" },
    {
      type: "split",
      scope,
      character: "Ruth",
      documents: [`work-${number}`, `work-${number + SERIES}`],
      name: "Ruth Shaw",
    },
    { type: "hide", scope, character: "Victor" },
    { type: "series", series: `franchise-${number}`, documents: [`work-${number + 2 * SERIES}`] },
  ]);
  const message = topics.corrections.message(record(topics.corrections, made));
  return random() < 0.4 ? { ...message, value: null } : message;
}

export interface LoadSize {
  documents: number;
  changesPerSecond: number;
}

/** Writes changes until the signal aborts. Gives how many were acknowledged. */
export async function writeLoad(log: Log, settings: Settings, size: LoadSize, random: Random, signal: AbortSignal) {
  const foreign = new Producer({ settings, brokers: settings.kafka!, security: {}, waiting: new Set() });
  /** As a client with another partitioner would. */
  const sendAstray = ({ topic: name, key, value }: Message, number: number) => {
    const at = { topic: settings.topicPrefix + name, partition: number % settings.kafkaPartitions };
    const sent = { ...at, key: Buffer.from(key!), value: value && Buffer.from(value), timestamp: Date.now() };
    return foreign.send([{ ...at, records: [sent], isCompressed: false }]);
  };
  let written = 0;
  try {
    await foreign.start(`${settings.topicPrefix}scripts`);
    while (!signal.aborted) {
      const messages = random() < 0.25 ? [correction(random)] : [];
      for (let left = (size.changesPerSecond * PAUSE_MS) / 1000; left > 0; left--) {
        const number = Math.floor(random() * size.documents);
        const message = change(random, number, written++);
        if (number % 7 === 0) await sendAstray(message, number);
        else messages.push(message);
      }
      await log.append(messages);
      written += messages.filter(({ topic }) => topic === "corrections").length;
      await sleep(PAUSE_MS);
    }
    return written;
  } finally {
    foreign.close();
  }
}
