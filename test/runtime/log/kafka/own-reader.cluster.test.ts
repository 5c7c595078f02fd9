// Why records and ends are not read with the consumer and admin of kafkajs. When one of these fails, kafkajs has mended it.
import { expect, onTestFinished, test } from "vitest";
import { connect, connected, newSettings, outsider, patiently } from "../../../cluster/logs.js";
import { message, texts } from "../../../pipelines/log-contract.js";

async function casts() {
  const settings = newSettings();
  const topic = `${settings.topicPrefix}casts`;
  const begin = async (key: string) => {
    const producer = await connected(outsider().producer({ transactionalId: topic + key }));
    const transaction = await producer.transaction();
    await transaction.send({ topic, messages: [{ key, value: "aborted" }] });
    return transaction;
  };
  return { log: await connect(settings), topic, begin };
}

test("its consumer delivers an aborted record when two transactions overlap", async () => {
  const { log, topic, begin } = await casts();
  const [first, second] = [await begin("first"), await begin("second")];
  await second.abort();
  await expect.poll(() => log.ends(["casts"]), patiently).toEqual({ "casts:0": 3 });
  await first.abort();
  await log.append([message("casts", "last", "kept")]);

  const consumer = outsider().consumer({ groupId: topic, maxWaitTimeInMs: 100 });
  onTestFinished(() => consumer.disconnect());
  expect(await texts(log, "casts")).toEqual({ last: "kept" });
  const delivered: string[] = [];
  await consumer.subscribe({ topics: [topic], fromBeginning: true });
  await consumer.run({ eachMessage: async ({ message: { value } }) => void delivered.push(String(value)) });
  await expect.poll(() => delivered, patiently).toEqual(["aborted", "kept"]);
});

test("its admin puts a topic's end before a record that is stored, while another's transaction is open", async () => {
  const { log, topic, begin } = await casts();
  await begin("open");
  await log.append([message("casts", "a", "stored")]);
  const [{ high }] = await (await connected(outsider().admin())).fetchTopicOffsets(topic);
  expect([high, await log.ends(["casts"])]).toEqual(["0", { "casts:0": 2 }]);
});
