import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readToEnd } from "../../../pipelines/snapshot.js";
import { EmbeddedLog } from "../../../runtime/log/embedded-log.js";
import { holdClaim, logContract, message, texts } from "../../pipelines/log-contract.js";
import { temporaryFolder } from "../../support/folders.js";
import { temporaryLog } from "../../support/logs.js";

async function allEntries(log, topic) {
  const entries = [];
  for await (const fetched of readToEnd(log, [topic])) entries.push(...fetched);
  return entries;
}

describe("the log's contract", () =>
  logContract(async () => {
    const folder = temporaryFolder();
    return async () => temporaryLog(folder);
  }));

test("a key holds one entry however often it is written", async () => {
  const log = temporaryLog();
  for (const text of ["1", null, "2", "3"]) await log.append([message("scripts", "a", text)]);
  expect(await allEntries(log, "scripts")).toMatchObject([{ key: "a", offset: 3 }]);
});

test("a key that is revised during a snapshot is not missed", async () => {
  const log = temporaryLog();
  const large = "x".repeat(600_000);
  await log.append(["a", "b", "c"].map((key) => message("scripts", key, large)));
  const keys = [];
  for await (const entries of readToEnd(log, ["scripts"])) {
    if (keys.length === 0) await log.append([message("scripts", "b", "revised")]);
    keys.push(...entries.map(({ key }) => key));
  }
  expect(keys).toEqual(["a", "c", "b"]);
});

test("a commit that fails part way stores nothing", async () => {
  const log = temporaryLog();
  const { claim } = await holdClaim(log);
  const messages = [message("persona-profiles", "0", "x"), message("no-such-topic" as any, "0", "x")];
  await expect(claim.commit(messages, { "casts:0": 5 })).rejects.toThrow(TypeError);
  expect(await texts(log, "persona-profiles")).toEqual({});
  expect(await log.committed("personas")).toEqual({});
});

test("a tombstone goes once it is 30 days old and has been read, with no restart", async () => {
  const log = temporaryLog();
  const daysAgo = (days, key, value) => ({
    ...message("casts", key, value),
    timestamp: Date.now() - days * 86_400_000,
  });
  const removed = (days, key) => [daysAgo(days, key, "x"), daysAgo(days, key, null)];
  const keys = async () => (await allEntries(log, "casts")).map(({ key }) => key);
  await log.append([daysAgo(40, "kept", "x"), ...removed(32, "old")]);
  const { claim } = await holdClaim(log);
  const read = await claim.ends();
  await log.append([...removed(31, "unread"), ...removed(29, "recent")]);
  await claim.commit([], read);
  expect(await keys()).toEqual(["kept", "unread", "recent"]);
  await claim.commit([], await claim.ends());
  expect(await keys()).toEqual(["kept", "recent"]);
});

test("a folder from a newer release is refused and left untouched", () => {
  const folder = temporaryFolder({ format: "3\n" });
  expect(() => new EmbeddedLog(folder)).toThrow(/has data format 3, and this release reads up to 2/);
  expect(readdirSync(folder)).toEqual(["format"]);
});
