import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DamagedState } from "../../../operators/stream/state-store.js";
import { LocalStore } from "../../../runtime/state/local-store.js";
import { resumeFrom } from "../../../runtime/state/resume.js";
import { temporaryFolder } from "../../support/folders.js";

const at = (offset: number, fields = {}) => ({
  position: { "casts:0": offset },
  signature: "a",
  time: Date.now(),
  ...fields,
});

test("a table acts as a map, and after a crash holds just what its last checkpoint did", async () => {
  const key = fc.constantFrom("", "a", "b", "\0", "é".repeat(900), `${"é".repeat(900)}!`);
  const step = fc.tuple(fc.constantFrom("set", "set", "delete", "save", "crash"), key, fc.nat(9));
  const check = async (steps: [string, string, number][]) => {
    const folder = join(temporaryFolder(), "state");
    let store = new LocalStore(folder);
    let [now, saved] = [new Map(), new Map()];
    for (const [action, name, number] of steps) {
      const value = { counts: Float32Array.of(number), names: new Set([name]) };
      if (action === "set") for (const each of [now, store.table("t")]) each.set(name, value);
      if (action === "delete") for (const each of [now, store.table("t")]) each.delete(name);
      if (action === "save") [saved] = [new Map(now), store.save(at(1))];
      if (action === "crash") [, store, now] = [await store.close(), new LocalStore(folder), new Map(saved)];
      const table = store.table("t");
      expect([table.size, [...table.keys()].length, table.has(name)]).toEqual([now.size, now.size, now.has(name)]);
      expect(new Map(Array.from(table.keys(), (each) => [each, table.get(each)]))).toEqual(now);
    }
    await store.close();
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 25 }), check), { seed: 1, numRuns: 15 });
});

test("keys that are read across checkpoints each come once, and a deleted one does not", async () => {
  const store = new LocalStore(join(temporaryFolder(), "state"));
  const table = store.table<number>("t");
  for (let number = 0; number < 2500; number++) table.set(String(number), number);
  store.save(at(1));
  table.set("unsaved", 0);
  const seen: string[] = [];
  for (const key of table.keys()) {
    if (seen.push(key) % 700 !== 0) continue;
    table.delete("999");
    store.save(at(2));
  }
  expect([seen.length, new Set(seen).size, seen.includes("999")]).toEqual([2500, 2500, false]);
  await store.close();
});

async function savedStore(checkpoint = at(5)): Promise<string> {
  const folder = join(temporaryFolder(), "state");
  const store = new LocalStore(folder);
  store.singleton("totals", () => ({ documents: 0 })).documents = 7;
  for (let number = 0; number < 200; number++) store.table("t").set(String(number), "precious".padEnd(999));
  store.save(checkpoint);
  await store.close();
  return folder;
}

test("a sound store resumes where it left off, with its singletons", async () => {
  const folder = await savedStore();
  expect(await resumeFrom(folder, "a", { "casts:0": 9 })).toEqual({ position: { "casts:0": 5 } });
  const store = new LocalStore(folder);
  expect(store.singleton("totals", () => ({}))).toEqual({ documents: 7 });
  await store.close();
});

test.each([
  ["ahead of the log", at(10), undefined],
  ["another log, release or settings", at(5, { signature: "b" }), undefined],
  ["too old", at(5, { time: 0 }), undefined],
  ["damaged", at(5), 40_960],
  ["damaged", at(5), 5000],
  ["damaged", at(5), 0],
])("a store that is %s is thrown away", async (cause, checkpoint, cutTo) => {
  const folder = await savedStore(checkpoint);
  if (cutTo !== undefined) truncateSync(join(folder, "data.mdb"), cutTo);
  expect(await resumeFrom(folder, "a", { "casts:0": 9 })).toEqual({
    position: {},
    discarded: expect.stringContaining(cause),
  });
  expect(await resumeFrom(folder, "a", {})).toMatchObject({ discarded: "there is none" });
});

test("a value that was altered on disk is never handed out", async () => {
  const folder = await savedStore();
  const file = join(folder, "data.mdb");
  writeFileSync(file, readFileSync(file, "latin1").replaceAll("precious", "specious"), "latin1");
  const store = new LocalStore(folder);
  expect(() => store.table("t").get("1")).toThrow(DamagedState);
  await store.close();
});
