// One test for each row of the table in docs/deployment.md. The sink's row is in sink.cluster.test.ts.
import { expect, test } from "vitest";
import { Fenced } from "../../../../pipelines/log.js";
import { copies, startCopier } from "../../../cluster/copier.js";
import {
  brokerError,
  freezeAt,
  interfereWith,
  interfereWithAll,
  loseAnswer,
  loseRequest,
} from "../../../cluster/interference.js";
import { connect, connected, newSettings, outsider, patiently } from "../../../cluster/logs.js";
import { message } from "../../../pipelines/log-contract.js";

const CONCURRENT_TRANSACTIONS = 51;

async function twoRevisions(overrides: object = {}) {
  const settings = newSettings({ kafkaPartitions: 1, ...overrides });
  const log = await connect(settings);
  await log.append([message("scripts", "a", "1"), message("scripts", "a", "2")]);
  return { settings, log };
}

test("1. join: a holder that falls silent loses its share, cannot commit, and then stands by", async () => {
  const { settings, log } = await twoRevisions({ kafkaSessionSeconds: 2 });
  const stale = startCopier(log);
  await copies(log);
  const thaw = await freezeAt("heartbeat");
  const fresh = startCopier(await connect({ ...settings, kafkaSessionSeconds: 30 }));
  await expect.poll(() => fresh.claims, patiently).toHaveLength(1);
  await expect(stale.claims.at(-1)!.commit([message("extractions", "a", "1")], {})).rejects.toThrow(Fenced);

  const claimsBefore = stale.claims.length;
  thaw();
  await log.append([message("scripts", "a", "3")]);
  expect(await copies(log)).toEqual(["a=1", "a=2", "a=3"]);
  expect([stale.claims.length, fresh.claims.length, stale.errors]).toEqual([claimsBefore, 1, []]);
});

test("2. fence: the transaction that a predecessor left open is aborted before its position is read", async () => {
  const { settings, log } = await twoRevisions();
  const frozen = freezeAt("endTxn");
  const stale = startCopier(log);
  const thaw = await frozen;
  stale.stop();
  const fresh = startCopier(await connect(settings));
  await expect.poll(() => fresh.claims, patiently).toMatchObject([{ committed: {} }]);
  thaw();
  expect(await copies(log)).toEqual(["a=1", "a=2"]);
});

test("3. read the position: when the broker has forgotten the group, no old revision is published again", async () => {
  const { settings, log } = await twoRevisions();
  const first = startCopier(log);
  await copies(log);
  first.stop();
  const admin = await connected(outsider().admin());
  const forget = () => admin.deleteGroups([`${settings.topicPrefix}extract`]);
  await expect.poll(forget, patiently).toMatchObject([{ errorCode: 0 }]);
  expect(await log.committed("extract")).toEqual({});
  startCopier(log);
  expect(await copies(log)).toEqual(["a=1", "a=2"]);
});

test.each(["addPartitionsToTxn", "addOffsetsToTxn"])(
  "4. open the transaction: %s waits while the last one is still closing",
  async (method) => {
    const { log } = await twoRevisions();
    const refused = interfereWith(method, () => Promise.reject(brokerError(CONCURRENT_TRANSACTIONS)));
    const { claims } = startCopier(log);
    await refused;
    expect(await copies(log)).toEqual(["a=1", "a=2"]);
    expect(claims).toHaveLength(1);
  },
);

test.each([loseRequest, loseAnswer])("5. write the records: they are sent again and stored once (%o)", async (lose) => {
  const { log } = await twoRevisions();
  const lost = interfereWith("produce", lose);
  const { claims } = startCopier(log);
  await lost;
  expect(await copies(log)).toEqual(["a=1", "a=2"]);
  expect(claims).toHaveLength(1);
});

test("6. write the position: with no answer, a new claim aborts the transaction and redoes the work", async () => {
  const { log } = await twoRevisions();
  void interfereWith("txnOffsetCommit", loseAnswer);
  const { claims } = startCopier(log);
  expect(await copies(log)).toEqual(["a=1", "a=2"]);
  expect(claims.map(({ committed }) => committed["scripts:0"])).toEqual([undefined, undefined]);
});

test.each([
  [loseRequest, undefined],
  [loseAnswer, 2],
])("7. end the transaction: with no answer, a new claim reads how it ended (%o)", async (lose, resumedAt) => {
  const { log } = await twoRevisions();
  void interfereWith("endTxn", lose);
  const { claims } = startCopier(log);
  await expect.poll(() => claims, patiently).toHaveLength(2);
  expect(claims[1]!.committed["scripts:0"]).toBe(resumedAt);
  expect(await copies(log)).toEqual(["a=1", "a=2"]);
});

test("8. a transaction that stays open too long is aborted, which frees its readers, and is redone", async () => {
  const { log } = await twoRevisions({ kafkaTransactionSeconds: 2 });
  const frozen = freezeAt("endTxn");
  const { claims } = startCopier(log);
  const thaw = await frozen;
  expect(await log.count("extractions")).toBe(0);
  thaw();
  expect(await copies(log)).toEqual(["a=1", "a=2"]);
  expect(claims.length).toBeGreaterThan(1);
});

test("9. a failure that outlasts the retries ends the role with its cause, and the next start loses nothing", async () => {
  const { settings, log } = await twoRevisions();
  const KAFKA_STORAGE_ERROR = 56;
  let isFull = true;
  interfereWithAll("produce", (send) => (isFull ? Promise.reject(brokerError(KAFKA_STORAGE_ERROR)) : send()));
  const { errors } = startCopier(await connect({ ...settings, kafkaRetrySeconds: 2 }));
  await expect.poll(() => errors, patiently).toMatchObject([{ name: "InputError" }]);
  expect(errors[0]!.message).toContain("disk is full");
  isFull = false;
  startCopier(log);
  expect(await copies(log)).toEqual(["a=1", "a=2"]);
});

test("9. meanwhile the process says that it is stalled, and one that is told to stop does not wait", async () => {
  const { settings } = await twoRevisions();
  const stopping = new AbortController();
  const log = await connect(settings, { stopping: stopping.signal });
  interfereWithAll("produce", loseRequest);
  const { errors } = startCopier(log);
  expect(log.isStalled()).toBe(false);
  await expect.poll(() => log.isStalled(), patiently).toBe(true);
  stopping.abort();
  await expect.poll(() => errors, patiently).toMatchObject([{ message: expect.stringContaining("cannot be reached") }]);
});
