import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Consumer, TOMBSTONE_MS } from "../../pipelines/log.js";
import { packageFile } from "../../runtime/package-files.js";
import type { Settings } from "../../runtime/settings/schema.js";
import { type TopicName, topicsByName } from "../../schemas/topics.js";
import { dramatis, jsonLines } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";
import { temporaryLog } from "../support/logs.js";
import { connected, entriesOf, flagsOf, newSettings, outsider, patiently } from "./logs.js";

const INPUTS_IN_FIRST_RELEASE: Partial<Record<Consumer, TopicName[]>> = {
  extract: ["scripts", "summaries"],
  personas: ["casts", "extractions"],
  relations: ["casts", "extractions"],
};
const TOPICS_IN_FIRST_RELEASE = `scripts summaries casts extractions dead-letters persona-assignments persona-characters
  persona-profiles relation-embeddings relation-archetypes models status metrics positions`.split(/\s+/);

/** The topics and groups that release 0.1.0 would have left on a broker, with the records of its stored folder. */
async function deployFirstRelease({ topicPrefix, kafkaPartitions }: Settings, data: string) {
  const admin = await connected(outsider().admin());
  const compacted = { "cleanup.policy": "compact", "delete.retention.ms": String(TOMBSTONE_MS) };
  const topics = TOPICS_IN_FIRST_RELEASE.map((name) => ({
    topic: topicPrefix + name,
    numPartitions: name === "scripts" || name === "summaries" ? kafkaPartitions : 1,
    configEntries: Object.entries(name === "metrics" ? {} : compacted).map(([setting, value]) => ({
      name: setting,
      value,
    })),
  }));
  await admin.createTopics({ topics, waitForLeaders: false });
  await expect.poll(() => admin.listTopics(), patiently).toContain(`${topicPrefix}positions`);

  const [stored, producer] = [temporaryLog(data), await connected(outsider().producer())];
  for (const name of TOPICS_IN_FIRST_RELEASE.slice(0, -1) as TopicName[]) {
    for (const { key, value } of await entriesOf(stored, name)) {
      await producer.send({ topic: topicPrefix + name, messages: [{ key, value: value && Buffer.from(value) }] });
    }
  }
  for (const [role, inputs] of Object.entries(INPUTS_IN_FIRST_RELEASE)) {
    for (const topic of inputs.map((name) => topicPrefix + name)) {
      await admin.setOffsets({ groupId: topicPrefix + role, topic, partitions: await admin.fetchTopicOffsets(topic) });
    }
  }
  return admin;
}

test("a deployment of 0.1.0 opens whole, gains the new topics, and ends as its data folder does", async () => {
  const [settings, folder] = [newSettings(), temporaryFolder()];
  execFileSync("tar", ["-xzf", packageFile("test/fixtures/data-folders/0.1.0.tar.gz"), "-C", folder]);
  const admin = await deployFirstRelease(settings, join(folder, "data"));
  const [onKafka, embedded] = [
    [...flagsOf(settings), "--data", temporaryFolder()],
    ["--data", join(folder, "data")],
  ];
  const exported = async (output: string, flags: string[]) => jsonLines(await dramatis("export", output, ...flags));

  for (const output of ["assignments", "relations", "dead-letters"]) {
    const before = jsonLines(readFileSync(join(folder, `${output}.jsonl`), "utf8"));
    expect(await exported(output, onKafka), output).toMatchObject(before);
  }
  await dramatis("status", ...onKafka);

  for (const flags of [onKafka, embedded]) {
    await dramatis("run", "--roles", "extract,personas,relations,sink", "--workers", "1", "--until-idle", ...flags);
  }
  const wanted = Object.keys(topicsByName).map((name) => settings.topicPrefix + name);
  expect(await admin.listTopics()).toEqual(expect.arrayContaining(wanted));
  const settled = async (flags: string[]) => [
    ...(await exported("assignments", flags)).map((each) => [
      each.document,
      each.character,
      each.revision,
      each.tuples,
    ]),
    ...(await exported("relations", flags)).map((each) => [each.subject, each.object, each.bigrams, each.interactions]),
  ];
  expect(await settled(onKafka)).toEqual(await settled(embedded));
});
