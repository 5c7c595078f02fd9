import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { TooLarge } from "../../../../pipelines/log.js";
import { currentBytes } from "../../../../pipelines/snapshot.js";
import { topics } from "../../../../schemas/topics.js";
import { copies, startCopier } from "../../../cluster/copier.js";
import { interfereWithAll } from "../../../cluster/interference.js";
import { connect, flagsOf, newSettings, reconfigure } from "../../../cluster/logs.js";
import { kcat } from "../../../cluster/outside-clients.js";
import { holdClaim, message, texts } from "../../../pipelines/log-contract.js";
import { attempt } from "../../../support/cli.js";

const noise = (topic: any, key: string, bytes: number) => ({ topic, key, value: randomBytes(bytes) });

async function limited(topic: string, config: Record<string, string> = {}) {
  const settings = newSettings({ kafkaPartitions: 1 });
  await connect(settings);
  await reconfigure(settings, topic, { "max.message.bytes": "100000", ...config });
  return { settings, log: await connect(settings) };
}

test("on a broker with default settings, new topics take a document of several MiB that does not compress", async () => {
  const log = await connect(newSettings());
  const scan = noise("scripts", "scan.pdf", 7 << 20);
  expect(log.sizeRefusal(scan)).toBeUndefined();
  await log.append([scan]);
  expect(scan.value.equals((await currentBytes(log, "scripts")).get("scan.pdf")!)).toBe(true);
});

test("a cluster whose policy refuses a higher limit gets its default", async () => {
  interfereWithAll("createTopics", (send, { topics: wanted }) => {
    for (const { configEntries } of wanted) {
      for (const entry of configEntries) if (entry.name === "max.message.bytes") entry.value = "refused";
    }
    return send();
  });
  const log = await connect(newSettings());
  expect(log.sizeRefusal(noise("scripts", "a", 2 << 20))).toContain("max.message.bytes=1048588");
});

test("a send is split and compressed to fit, and a message that cannot is refused with nothing written", async () => {
  const { log } = await limited("scripts");
  const refused = log.append([message("scripts", "z", "small"), noise("scripts", "a", 100_000)]);
  await expect(refused).rejects.toThrow(/^a cannot be stored: its 100000 bytes .*scripts \(max.message.bytes=100000/);
  const long = "Cast off. ".repeat(100_000);
  await log.append([noise("scripts", "a", 99_880), message("scripts", "b", long), noise("scripts", "c", 99_880)]);
  startCopier(log);
  const copied = await copies(log);
  expect([copied.map((copy) => copy[0]), copied[1] === `b=${long}`]).toEqual([["a", "b", "c"], true]);
});

test("compression is not counted on where the broker would undo it", async () => {
  const { log } = await limited("casts", { "compression.type": "uncompressed" });
  await expect(log.append([message("casts", "a", "x".repeat(200_000))])).rejects.toThrow(TooLarge);
});

test("an output over the limit fails its commit, which stores nothing and keeps the position", async () => {
  const { log } = await limited("models");
  await log.append([message("casts", "a", "1")]);
  const { claim, release } = await holdClaim(log);
  const outputs = [message("persona-profiles", "1", "fits"), noise("models", "chunk", 200_000)];
  await expect(claim.commit(outputs, await claim.ends())).rejects.toThrow(/^chunk cannot be stored.*raise that/);
  await expect(claim.commit([], await claim.ends())).rejects.toThrow(TooLarge);
  release();
  expect([await texts(log, "persona-profiles"), await log.committed("personas")]).toEqual([{}, {}]);
});

test("replay sends a record that fits only compressed, names one that cannot be sent, and goes on", async () => {
  const { settings, log } = await limited("scripts");
  // zstd finds repeats that are too far apart for gzip.
  const lines = [`far\t${randomBytes(40_000).toString("hex").repeat(8)}`, `near\t${"x".repeat(900_000)}`, "small\t1"];
  for (const line of lines) await kcat(settings, "scripts", [line], "-z", "zstd");
  const letters = [...(await log.lookUp("scripts", ["far", "near", "small"]))].map(([document, { offset }]) => {
    const place = { topic: "scripts", partition: 0, offset };
    return topics.deadLetters.message({ ...place, document, kind: "script", cause: "too slow", original: null });
  });
  await log.append(letters);
  expect(await attempt("replay", ...flagsOf(settings))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      /^dramatis: script "far" was not replayed: .*limit.*\nReplayed 2 of 3 dead letters.\n$/,
    ),
  });
});
