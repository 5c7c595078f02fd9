import { randomUUID } from "node:crypto";
import kafkajs from "kafkajs";
import { expect, inject, onTestFinished } from "vitest";
import { type Entry, type Log, TOMBSTONE_MS } from "../../pipelines/log.js";
import { readToEnd } from "../../pipelines/snapshot.js";
import { openLog } from "../../runtime/log/open.js";
import type { LogOptions } from "../../runtime/log/options.js";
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

/** Replaces a topic's settings, and waits until the broker has taken them up. */
export async function reconfigure({ topicPrefix }: Settings, topic: string, config: Record<string, string>) {
  const wanted = { "cleanup.policy": "compact", "delete.retention.ms": String(TOMBSTONE_MS), ...config };
  const configEntries = Object.entries(wanted).map(([name, value]) => ({ name, value }));
  const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name: topicPrefix + topic };
  const admin = await connected(outsider().admin());
  await admin.alterConfigs({ validateOnly: false, resources: [{ ...resource, configEntries }] });
  const describe = async () => (await admin.describeConfigs({ resources: [resource] })).resources[0].configEntries;
  const described = configEntries.map(({ name, value }) =>
    expect.objectContaining({ configName: name, configValue: value }),
  );
  await expect.poll(describe, patiently).toEqual(expect.arrayContaining(described));
}
