import { concatMap, from, lastValueFrom, map, Subject, take, tap, toArray } from "rxjs";
import { expect, test } from "vitest";
import type { Batch } from "../../operators/stream/batch.js";
import { Flow } from "../../pipelines/flow.js";
import type { Claim } from "../../pipelines/log.js";
import { temporaryLog } from "../support/logs.js";
import { holdClaim, message, texts } from "./log-contract.js";

const running = { stopping: new AbortController().signal };
const untilIdle = { ...running, inputDone: Promise.resolve() };
const dropItems = () => map(({ progress }: Batch<unknown>) => ({ items: [], progress }));
const pause = (ms = 200) => new Promise((resolve) => setTimeout(resolve, ms));

/** A claim on this many records, each of which fills one fetch. */
async function claimOn(records: number) {
  const log = temporaryLog();
  await log.append(Array.from({ length: records }, (_, i) => message("extractions", `${i}`, "x".repeat(600_000))));
  return { log, claim: (await holdClaim(log)).claim };
}

test("reading stops at the bound on bytes in flight, and goes on once they are committed", async () => {
  const { log, claim } = await claimOn(10);
  const flow = new Flow(claim, untilIdle, 1_500_000);
  let read = 0;
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  const done = lastValueFrom(
    flow.read().pipe(
      tap(({ items }) => (read += items.length)),
      concatMap((batch) => gate.then(() => batch)),
      dropItems(),
      flow.commit(),
    ),
  );
  await expect.poll(() => read, { timeout: 30_000 }).toBe(3);
  await pause();
  expect(read).toBe(3);
  open();
  await done;
  expect(await log.committed("personas")).toEqual({ "extractions:0": 10 });
});

test.each([
  [0, [true]],
  [2, [false, false, true]],
])("with %i records to read, only the last batch has caught up", async (records, expected) => {
  const { claim } = await claimOn(records);
  const batches = await lastValueFrom(new Flow(claim, untilIdle).read().pipe(toArray()));
  expect(batches.map(({ progress }) => progress!.caughtUp)).toEqual(expected);
});

test("input written before the stage above is done is still read", async () => {
  const { log, claim } = await claimOn(0);
  let finish;
  const flow = new Flow(claim, { ...running, inputDone: new Promise((resolve) => (finish = resolve)) });
  const batches = lastValueFrom(flow.read().pipe(toArray()));
  await pause(20);
  await log.append([message("extractions", "late", "x")]);
  finish();
  expect((await batches).flatMap(({ items }) => items)).toMatchObject([{ key: "late" }]);
});

test("when told to stop, it commits what it has read and reads no more", async () => {
  const { log, claim } = await claimOn(10);
  const stopping = new AbortController();
  const flow = new Flow(claim, { stopping: stopping.signal });
  const stopAtSecond = tap(({ items }) => items[0]?.key === "1" && stopping.abort());
  await lastValueFrom(flow.read().pipe(stopAtSecond, dropItems(), flow.commit()));
  expect(await log.committed("personas")).toEqual({ "extractions:0": 2 });
});

test("reading again from the start does not move the committed position back", async () => {
  const { log, claim } = await claimOn(3);
  await claim.commit([], await claim.ends());
  const flow = new Flow((await holdClaim(log)).claim, running);
  const publish = map(({ progress }) => ({ items: [message("persona-profiles", "0", "x")], progress }));
  await lastValueFrom(flow.read({}).pipe(take(2), publish, flow.commit()));
  expect(await log.committed("personas")).toMatchObject({ "extractions:0": 3 });
});

test("batches that arrive during a commit share the next one, in order", async () => {
  const { log, claim } = await claimOn(0);
  const batches = new Subject<Batch<any>>();
  const commits = lastValueFrom(batches.pipe(new Flow(claim, running).commit(), toArray()));
  for (const text of ["1", "2", "3"]) batches.next({ items: [message("persona-profiles", "0", text)] });
  batches.complete();
  expect((await commits).map(({ messages }) => messages.length)).toEqual([1, 2]);
  expect(await texts(log, "persona-profiles")).toEqual({ 0: "3" });
});

test("large batches do not pile up into one commit", async () => {
  const { claim } = await claimOn(0);
  const items = Array(15_000).fill(message("persona-profiles", "0", "x"));
  const flow = new Flow({ ...claim, commit: async () => {} }, running);
  const commits = await lastValueFrom(from(Array(6).fill({ items })).pipe(flow.commit(), toArray()));
  expect(commits.map(({ messages }) => messages.length / items.length)).toEqual([1, 2, 2, 1]);
});

test("a failed read is the source's error, and unsubscribing ends the read", async () => {
  const { claim } = await claimOn(1);
  const failing: Claim = { ...claim, ends: () => Promise.reject(new Error("disk gone")) };
  await expect(lastValueFrom(new Flow(failing, running).read())).rejects.toThrow("disk gone");

  let reading: AbortSignal;
  const watched: Claim = { ...claim, read: (from, signal) => claim.read(from, (reading = signal)) };
  await lastValueFrom(new Flow(watched, running).read().pipe(take(2)));
  expect(reading!.aborted).toBe(true);
});
