import { expect, test } from "vitest";
import { copies, startCopier } from "../../../cluster/copier.js";
import { interfereWithAll, loseRequest } from "../../../cluster/interference.js";
import { connect, connected, entriesOf, newSettings, outsider, patiently } from "../../../cluster/logs.js";
import { message, texts } from "../../../pipelines/log-contract.js";

const HOUR_AGO = Date.now() - 3600_000;

/** Of two partitions, the keys "held" and "stray" are at home on 0. `sendAstray` writes to 1. */
async function twoPartitions() {
  const settings = newSettings();
  const log = await connect(settings);
  const producer = await connected(outsider().producer());
  const sendAstray = (...records: Array<[key: string, value: string | null, timestamp?: number]>) =>
    producer.send({
      topic: `${settings.topicPrefix}scripts`,
      messages: records.map(([key, value, time = Date.now()]) => ({ key, value, timestamp: `${time}`, partition: 1 })),
    });
  const copiedUpTo = async (count: number) => {
    await expect.poll(async () => (await copies(log)).length, patiently).toBeGreaterThanOrEqual(count);
    return copies(log);
  };
  return { settings, log, sendAstray, copiedUpTo };
}

test("strays follow what their key has at home, in their own order whatever their timestamps", async () => {
  const { log, sendAstray, copiedUpTo } = await twoPartitions();
  await log.append([message("scripts", "held", "1")]);
  await sendAstray(["held", "2"], ["held", null, HOUR_AGO], ["stray", "1", HOUR_AGO]);
  startCopier(log);
  await copiedUpTo(4);
  await sendAstray(["held", "3", HOUR_AGO - 1]);
  expect(await copiedUpTo(5)).toEqual(["held=1", "held=2", "held=null", "stray=1", "held=3"]);
  expect(await texts(log, "scripts")).toEqual({ held: "3", stray: "1" });
});

test("a stray older than its key's record at home is refused there, after that record, and replaces nothing", async () => {
  const { log, sendAstray, copiedUpTo } = await twoPartitions();
  await sendAstray(["held", null, HOUR_AGO]);
  await log.append([message("scripts", "held", "new")]);
  const { entries } = startCopier(log);
  await copiedUpTo(2);
  expect(entries).toMatchObject([
    { key: "held", partition: 0 },
    { key: "held", partition: 1, offset: 0, fault: expect.stringContaining("later timestamp") },
  ]);
  expect([await texts(log, "scripts"), await log.count("scripts")]).toEqual([{ held: "new" }, 1]);
  expect(await log.repeat(entries[1]!)).toBe(false);
});

test("a record that reaches home while a stray is being forwarded is not overtaken", async () => {
  const { settings, log, sendAstray, copiedUpTo } = await twoPartitions();
  await sendAstray(["held", "old", HOUR_AGO]);
  const other = await connect(settings);
  await other.append([message("casts", "a", "1")]);
  let raced: Promise<void> | undefined;
  interfereWithAll("produce", async (send, { topicData: [{ topic }], transactionalId }) => {
    if (transactionalId && topic.endsWith("scripts"))
      await (raced ??= other.append([message("scripts", "held", "new")]));
    return send();
  });
  startCopier(log);
  await copiedUpTo(2);
  expect(await texts(log, "scripts")).toEqual({ held: "new" });
});

test("strays that are read again, because their position was lost, are neither forwarded nor refused twice", async () => {
  const { log, sendAstray, copiedUpTo } = await twoPartitions();
  await log.append([message("scripts", "held", "new")]);
  await sendAstray(["stray", "1"], ["held", "old", HOUR_AGO], ["stray", "2"]);
  let losses = 2;
  interfereWithAll("txnOffsetCommit", (send, { transactionalId, topics }) => {
    const isPastStrays = transactionalId.endsWith("-1") && topics[0].partitions[0].offset !== "0";
    return isPastStrays && losses-- > 0 ? loseRequest() : send();
  });
  startCopier(log);
  expect(await copiedUpTo(4)).toEqual(["held=new", "stray=1", "held=null", "stray=2"]);
  expect(losses).toBeLessThan(0);
});

test("a stray that was passed over is not forwarded by a second reading, but can be replayed once", async () => {
  const { settings, log, sendAstray } = await twoPartitions();
  await log.append([message("scripts", "held", "1")]);
  await sendAstray(["held", null], ["stray", "1"]);
  // As release 0.1.0 left it, beside a dead letter for each.
  const admin = await connected(outsider().admin());
  const [groupId, topic] = ["extract", "scripts"].map((name) => settings.topicPrefix + name);
  await admin.setOffsets({ groupId, topic, partitions: [{ partition: 1, offset: "2" }] });
  const { claims } = startCopier(log);
  await expect.poll(() => claims, patiently).toHaveLength(2);
  const claim = claims.find(({ committed }) => "scripts:1" in committed)!;
  for await (const { entries } of claim.read({}, new AbortController().signal)) {
    expect(entries).toEqual([]);
    break;
  }
  expect(await entriesOf(log, "scripts")).toHaveLength(1);

  const places = ["held", "stray", "stray"].map((key) => ({ key, partition: 1, offset: Number(key === "stray") }));
  const repeated = await Promise.all(places.map((place) => log.repeat({ topic: "scripts", ...place })));
  expect([repeated, await texts(log, "scripts")]).toEqual([[true, true, false], { stray: "1" }]);
});
