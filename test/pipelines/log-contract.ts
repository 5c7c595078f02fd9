import { lastValueFrom, map, mergeMap, NEVER, type Observable, toArray } from "rxjs";
import { expect, test } from "vitest";
import { Flow } from "../../pipelines/flow.js";
import { type Claim, type Entry, Fenced, type Log } from "../../pipelines/log.js";
import { lagBehind } from "../../pipelines/position.js";
import { currentBytes, readToEnd } from "../../pipelines/snapshot.js";
import type { Message, TopicName } from "../../schemas/topics.js";

export const message = (topic: TopicName, key: string | null, text: string | null): Message => ({
  topic,
  key,
  value: text === null ? null : Buffer.from(text),
});

export async function texts(log: Log, topic: TopicName): Promise<Record<string, string>> {
  const current = await currentBytes(log, topic);
  return Object.fromEntries([...current].map(([key, value]) => [key, Buffer.from(value).toString()]));
}

/** Holds the `personas` claim until `release` is called. */
export function holdClaim(log: Log): Promise<{ claim: Claim; release: () => void }> {
  return new Promise((resolve, reject) => {
    const holding = log
      .work("personas", (claim) => {
        resolve({ claim, release: () => holding.unsubscribe() });
        return NEVER;
      })
      .subscribe({ error: reject });
  });
}

/** Copies the documents that `extract` has not yet committed to `extractions`, and gives their keys. */
function copyInput(log: Log): Promise<string[]> {
  const lifetime = { stopping: new AbortController().signal, inputDone: Promise.resolve() };
  const copy = (entry: Entry): Message => ({ topic: "extractions", key: entry.key, value: entry.value });
  const keys: Observable<string> = log.work("extract", (claim) => {
    const flow = new Flow(claim, lifetime);
    return flow.read().pipe(
      map((batch) => ({ ...batch, items: batch.items.map(copy) })),
      flow.commit(),
      mergeMap(({ messages }) => messages.map(({ key }) => key!)),
    );
  });
  return lastValueFrom(keys.pipe(toArray())).then((copied) => copied.sort());
}

/**
 * What every adapter must do. `newLog` makes an empty log and gives a function that opens a connection to it, as a
 * separate process would. Connections are the caller's to close when the test ends.
 */
export function logContract(newLog: () => Promise<() => Promise<Log>>): void {
  const openOne = async () => (await newLog())();

  test("an empty log has no keys, no lag and nothing to read", async () => {
    const log = await openOne();
    expect(await log.count("scripts")).toBe(0);
    expect(await texts(log, "scripts")).toEqual({});
    expect(lagBehind(await log.ends(["scripts"]), await log.committed("extract"))).toBe(0);
    expect(await copyInput(log)).toEqual([]);
  });

  test("the last record of a key is its value, and a tombstone removes it", async () => {
    const log = await openOne();
    await log.append([message("scripts", "a", "1"), message("scripts", "b", "1"), message("summaries", "a", "other")]);
    await log.append([message("scripts", "a", "2"), message("scripts", "b", null), message("scripts", "c", "")]);
    expect(await texts(log, "scripts")).toEqual({ a: "2", c: "" });
    expect(await log.count("scripts")).toBe(2);
    const found = await log.lookUp("scripts", ["a", "b", "never"]);
    expect([...found].map(([key, { value }]) => [key, Buffer.from(value!).toString()])).toEqual([["a", "2"]]);
  });

  test("keys of any length and script, and a message's own timestamp, come back as written", async () => {
    const log = await openOne();
    const keys = ["Zoë\u0000ЛЕВ🎭", "k".repeat(5000), `${"k".repeat(5000)}2`];
    const timestamp = Date.now() - 60_000;
    await log.append(keys.map((key) => ({ ...message("scripts", key, key), timestamp })));
    expect(await texts(log, "scripts")).toEqual(Object.fromEntries(keys.map((key) => [key, key])));
    expect((await log.lookUp("scripts", keys)).get(keys[1]!)?.timestamp).toBe(timestamp);
  });

  test("an entry is repeated only while it is its key's latest", async () => {
    const log = await openOne();
    const keys = ["kept", "revised", "removed"];
    await log.append(keys.map((key) => message("scripts", key, "old")));
    const before = await log.lookUp("scripts", keys);
    await log.append([message("scripts", "revised", "new"), message("scripts", "removed", null)]);
    const repeated = [];
    for (const key of keys) repeated.push(await log.repeat(before.get(key)!));
    expect(repeated).toEqual([true, false, false]);
    expect(await texts(log, "scripts")).toEqual({ kept: "old", revised: "new" });
    expect((await log.lookUp("scripts", ["kept"])).get("kept")!.offset).toBeGreaterThan(before.get("kept")!.offset);
  });

  test("records with no key are all kept", async () => {
    const log = await openOne();
    await log.append([message("metrics", null, "1"), message("metrics", null, "1")]);
    const entries = [];
    for await (const fetched of readToEnd(log, ["metrics"])) entries.push(...fetched);
    expect(entries).toHaveLength(2);
  });

  test("a reader that is waiting gets what another connection appends, and stops when aborted", async () => {
    const open = await newLog();
    const [reader, writer] = [await open(), await open()];
    const reading = new AbortController();
    const keys = [];
    const following = (async () => {
      for await (const { entries } of reader.read(["casts"], {}, reading.signal))
        keys.push(...entries.map((e) => e.key));
    })();
    await writer.append([message("casts", "harbour", "x")]);
    await expect.poll(() => keys, { timeout: 60_000 }).toEqual(["harbour"]);
    reading.abort();
    await following;
  });

  test("more than one fetch can hold is read whole", async () => {
    const log = await openOne();
    const keys = Array.from({ length: 40 }, (_, i) => `key${i}`).sort();
    await log.append(keys.map((key) => message("summaries", key, key.repeat(25_000))));
    expect(await copyInput(log)).toEqual(keys);
    expect(await log.count("extractions")).toBe(40);
  });

  test("a role resumes after what it committed, and then has no lag", async () => {
    const log = await openOne();
    await log.append([message("scripts", "a", "1"), message("summaries", "b", "1")]);
    expect(await copyInput(log)).toEqual(["a", "b"]);
    await log.append([message("scripts", "a", null), message("scripts", "c", "1")]);
    expect(await copyInput(log)).toEqual(["a", "c"]);
    expect(await texts(log, "extractions")).toEqual({ b: "1", c: "1" });
    expect(lagBehind(await log.ends(["scripts", "summaries"]), await log.committed("extract"))).toBe(0);
  });

  test("a writer whose claim was taken over commits neither records nor position", async () => {
    const open = await newLog();
    const [first, second] = [await open(), await open()];
    await first.append([message("casts", "a", "1")]);
    const stale = await holdClaim(first);
    const position = await stale.claim.ends();
    await stale.claim.commit([message("persona-profiles", "0", "first")], position);
    stale.release();

    const fresh = await holdClaim(second);
    expect(lagBehind(position, fresh.claim.committed)).toBe(0);
    await first.append([message("casts", "b", "1")]);
    const later = await fresh.claim.ends();
    await expect(stale.claim.commit([message("persona-profiles", "0", "stale")], later)).rejects.toThrow(Fenced);
    expect(await texts(second, "persona-profiles")).toEqual({ 0: "first" });
    expect(lagBehind(later, await second.committed("personas"))).toBe(1);
    fresh.release();
  });
}
