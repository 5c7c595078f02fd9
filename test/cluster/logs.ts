import { randomUUID } from "node:crypto";
import kafkajs from "kafkajs";
import { inject, onTestFinished } from "vitest";
import type { Entry, Log } from "../../pipelines/log.js";
import { readToEnd } from "../../pipelines/snapshot.js";
import { type LogOptions, openLog } from "../../runtime/log/open.js";
import { type Settings, settingsSchema } from "../../runtime/settings/schema.js";
import type { TopicName } from "../../schemas/topics.js";

/** For `expect.poll`, on a machine that may be loaded. */
export const patiently = { timeout: 120_000, interval: 100 };

/** Settings for new topics on the shared broker. */
export const newSettings = (overrides: object = {}): Settings =>
  settingsSchema.parse({
    kafka: inject("broker").plain,
    topicPrefix: `${randomUUID()}.`,
    kafkaPartitions: 2,
    ...overrides,
  });

export const flagsOf = ({ kafka, topicPrefix, kafkaPartitions }: Settings): string[] =>
  `--kafka ${kafka} --topic-prefix ${topicPrefix} --kafka-partitions ${kafkaPartitions}`.split(" ");

/** A connection that is closed when the test ends. */
export async function connect(settings: Settings, options?: LogOptions): Promise<Log> {
  const log = await openLog(settings, options);
  onTestFinished(() => log.close());
  return log;
}

export async function entriesOf(log: Log, topic: TopicName): Promise<Entry[]> {
  const entries = [];
  for await (const fetched of readToEnd(log, [topic])) entries.push(...fetched);
  return entries;
}

/** The ordinary client of kafkajs, in the part of an operator or of another program. */
export const outsider = () =>
  new kafkajs.Kafka({ brokers: [inject("broker").plain], logLevel: kafkajs.logLevel.NOTHING });

export async function connected<Client extends kafkajs.Admin | kafkajs.Producer>(client: Client): Promise<Client> {
  await client.connect();
  onTestFinished(() => client.disconnect());
  return client;
}
