// The known hazards of kafkajs. Two more, the retry of CONCURRENT_TRANSACTIONS and the moment of fencing, are rows 4
// and 2 of commit-order.cluster.test.ts.
import { createRequire } from "node:module";
import { lastValueFrom, NEVER } from "rxjs";
import { expect, onTestFinished, test, vi } from "vitest";
import { lagBehind } from "../../../../pipelines/position.js";
import { copies, startCopier } from "../../../cluster/copier.js";
import {
  brokerError,
  freezeAt,
  interfereWith,
  interfereWithAll,
  loseAnswer,
  loseRequest,
} from "../../../cluster/interference.js";
import { connect, connected, entriesOf, newSettings, outsider, patiently, reconfigure } from "../../../cluster/logs.js";
import { kcat } from "../../../cluster/outside-clients.js";
import { holdClaim, message, texts } from "../../../pipelines/log-contract.js";

const require = createRequire(import.meta.url);
const LEADER_NOT_AVAILABLE = 5;
const UNKNOWN_MEMBER_ID = 25;

function spyOn(module: string, method: string) {
  const spy = vi.spyOn(require(`kafkajs/src/${module}`).prototype, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test("heartbeats go on while a pipeline reads nothing for longer than the session", async () => {
  const heartbeat = spyOn("broker", "heartbeat");
  const log = await connect(newSettings({ kafkaSessionSeconds: 3 }));
  const { claim, release } = await holdClaim(log);
  await expect
    .poll(() => heartbeat.mock.settledResults.filter(({ type }) => type === "fulfilled").length, patiently)
    .toBeGreaterThan(7);
  await claim.commit([message("persona-profiles", "0", "still mine")], {});
  release();
  expect(await texts(log, "persona-profiles")).toEqual({ 0: "still mine" });
});

test("a member that was expelled, and is given its share back, goes on under the same claim", async () => {
  const settings = newSettings({ kafkaPartitions: 1, kafkaSessionSeconds: 2 });
  const log = await connect(settings);
  const frozen = freezeAt("heartbeat");
  const { claims } = startCopier(log);
  const thaw = await frozen;
  const admin = await connected(outsider().admin());
  const state = async () => (await admin.describeGroups([`${settings.topicPrefix}extract`])).groups[0]!.state;
  await expect.poll(state, patiently).toBe("Empty");
  thaw();
  await expect.poll(state, patiently).toBe("Stable");
  await log.append([message("scripts", "a", "1")]);
  expect(await copies(log)).toEqual(["a=1"]);
  expect(claims).toHaveLength(1);
});

test("a member that was expelled, and whose next join is lost, joins afresh and leaves nothing running", async () => {
  const [started, stopped] = [spyOn("consumer/runner", "start"), spyOn("consumer/runner", "stop")];
  const settings = newSettings({ kafkaPartitions: 1, kafkaSessionSeconds: 2, kafkaRequestSeconds: 5 });
  const { claims } = startCopier(await connect(settings));
  await expect.poll(() => claims, patiently).toHaveLength(1);
  void interfereWith("joinGroup", loseRequest);
  await interfereWith("heartbeat", () => Promise.reject(brokerError(UNKNOWN_MEMBER_ID)));
  await expect.poll(() => started.mock.contexts.length, patiently).toBeGreaterThan(1);
  await expect.poll(() => stopped.mock.contexts.includes(started.mock.contexts[0]), patiently).toBe(true);
});

test.each(["gzip", "snappy", "lz4", "zstd"])("batches in %s are read, from librdkafka and from Java", async (codec) => {
  const decompress = vi.fn();
  const settings = newSettings();
  const log = await connect(settings);
  const { CompressionCodecs } = require("kafkajs");
  const id = ["none", "gzip", "snappy", "lz4", "zstd"].indexOf(codec);
  const original = CompressionCodecs[id];
  CompressionCodecs[id] = () => ({ decompress: decompress.mockImplementation(original().decompress) });
  onTestFinished(() => void (CompressionCodecs[id] = original));

  // Several blocks of each codec, with matches between them.
  const text = Array.from({ length: 30_000 }, (_, line) => `Zoë ${(line * line) % 997}`).join(" ");
  await kcat(settings, "scripts", [`a\t${text}`], "-z", codec, "-X", "partitioner=murmur2_random");
  expect(await texts(log, "scripts")).toEqual({ a: text });
  expect(decompress).toHaveBeenCalled();

  decompress.mockClear();
  await reconfigure(settings, "casts", { "compression.type": codec });
  const writeAndRead = async () => {
    await log.append([message("casts", "b", text)]);
    return [await texts(log, "casts"), decompress.mock.calls.length > 0];
  };
  await expect.poll(writeAndRead, patiently).toEqual([{ b: text }, true]);
});

test("an append whose answer is lost is stored once", async () => {
  const log = await connect(newSettings());
  const lost = interfereWith("produce", loseAnswer);
  await log.append([message("casts", "a", "1")]);
  await lost;
  expect(await entriesOf(log, "casts")).toHaveLength(1);
});

test("the group's offsets are the next to read, as Kafka's own tools expect", async () => {
  const settings = newSettings({ kafkaPartitions: 1 });
  const log = await connect(settings);
  await log.append([message("scripts", "a", "1"), message("scripts", "b", "1")]);
  startCopier(log);
  await copies(log);
  const admin = await connected(outsider().admin());
  const stored = await admin.fetchOffsets({
    groupId: `${settings.topicPrefix}extract`,
    topics: [`${settings.topicPrefix}scripts`],
  });
  expect(stored).toMatchObject([{ partitions: [{ offset: "2" }] }]);
});

test("a reader reaches an end that is a marker, and one that is an aborted transaction", async () => {
  const settings = newSettings();
  const log = await connect(settings);
  const producer = await connected(outsider().producer({ transactionalId: settings.topicPrefix, idempotent: true }));
  for (const outcome of ["commit", "abort"] as const) {
    const transaction = await producer.transaction();
    await transaction.send({ topic: `${settings.topicPrefix}casts`, messages: [{ key: "a", value: outcome }] });
    await transaction[outcome]();
    expect(await texts(log, "casts")).toEqual({ a: "commit" });
  }
  await expect.poll(() => log.ends(["casts"]), patiently).toEqual({ "casts:0": 4 });
  expect(await texts(log, "casts")).toEqual({ a: "commit" });
});

test("a reader gets past the gaps and empty batches that compaction leaves", async () => {
  const settings = newSettings();
  const [first, second] = [await connect(settings), await connect(settings)];
  await reconfigure(settings, "casts", {
    "segment.ms": "1",
    "min.cleanable.dirty.ratio": "0.0",
    "delete.retention.ms": "0",
  });
  // The last batch of a producer is kept even when none of its records is.
  await first.append([message("casts", "a", "old"), message("casts", "b", "old")]);
  await second.append([message("casts", "a", "new"), message("casts", "b", null)]);
  const compact = async () => {
    await second.append([message("casts", "c", "new")]);
    return (await entriesOf(first, "casts"))
      .filter(({ key }) => key !== "c")
      .map(({ key, value }) => `${key}=${value}`);
  };
  await expect.poll(compact, { ...patiently, interval: 500 }).toEqual(["a=new"]);
});

test("an empty reply from before the end, as from a tiered read that timed out, skips nothing", async () => {
  const log = await connect(newSettings());
  await log.append([message("casts", "a", "1"), message("casts", "b", "1")]);
  let timeouts = 6;
  interfereWithAll("fetch", (send, request) => {
    // Asked at the end, the real broker gives the same reply: no records, and the partition's true offsets.
    if (timeouts-- > 0) Object.assign(request, { maxWaitTime: 0 }).topics[0].partitions[0].fetchOffset = "2";
    return send();
  });
  expect(await texts(log, "casts")).toEqual({ a: "1", b: "1" });
  expect(timeouts).toBeLessThan(0);
});

test("partitions that several callers ask for are all known, though the first request fails", async () => {
  const log = await connect(newSettings());
  const refused = interfereWith("metadata", () => Promise.reject(brokerError(LEADER_NOT_AVAILABLE)));
  const ends = await Promise.all([1, 2, 3].map(() => log.ends(["extractions"])));
  await refused;
  expect(ends).toEqual(Array(3).fill({ "extractions:0": 0 }));
});

test("another program's topic that has no leader holds nothing up", async () => {
  const settings = newSettings({ kafkaPartitions: 1 });
  await connect(settings);
  interfereWithAll("metadata", (send, topics) =>
    topics.length === 0 ? Promise.reject(brokerError(LEADER_NOT_AVAILABLE)) : send(),
  );
  const log = await connect(settings);
  await log.append([message("scripts", "a", "1")]);
  startCopier(log);
  expect(await copies(log)).toEqual(["a=1"]);
});

test("a reader whose offset has expired goes on from the earliest record", async () => {
  const settings = newSettings();
  const log = await connect(settings);
  await log.append([message("metrics", null, "expired"), message("metrics", null, "kept")]);
  const admin = await connected(outsider().admin());
  await admin.fetchTopicOffsets(`${settings.topicPrefix}metrics`);
  await admin.deleteTopicRecords({
    topic: `${settings.topicPrefix}metrics`,
    partitions: [{ partition: 0, offset: "1" }],
  });
  expect((await entriesOf(log, "metrics")).map(({ value }) => String(value))).toEqual(["kept"]);
});

test("an idle connection keeps no timer spinning", async () => {
  const check = spyOn("network/requestQueue", "checkPendingRequests");
  const answer = spyOn("network/requestQueue", "fulfillRequest");
  const log = await connect(newSettings());
  expect(lagBehind(await log.ends(["casts"]), await log.committed("personas"))).toBe(0);
  const callsOn = (spy: typeof check, queue: unknown) => spy.mock.contexts.filter((each) => each === queue).length;
  const queue = answer.mock.contexts.at(-1);
  expect(callsOn(check, queue)).toBe(callsOn(answer, queue));
});

test("a standby leaves the writer alone, takes over when it goes, and can be drained while it waits", async () => {
  const settings = newSettings();
  const writer = await holdClaim(await connect(settings));
  const admin = await connected(outsider().admin());
  const members = async () => (await admin.describeGroups([`${settings.topicPrefix}personas`])).groups[0];
  const stopping = new AbortController();
  const drained = (await connect(settings, { stopping: stopping.signal })).work("personas", () => NEVER);
  const draining = lastValueFrom(drained, { defaultValue: "drained" });
  await expect.poll(members, patiently).toMatchObject({ state: "Stable", members: [{}, {}] });
  stopping.abort();
  expect(await draining).toBe("drained");

  const standby = holdClaim(await connect(settings));
  await writer.claim.commit([message("persona-profiles", "0", "writer")], {});
  writer.release();
  (await standby).release();
});
