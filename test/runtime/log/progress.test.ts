import { NEVER } from "rxjs";
import { expect, test } from "vitest";
import type { Claim } from "../../../pipelines/log.js";
import { ProgressWatch } from "../../../runtime/log/progress.js";

const MINUTE = 60_000;
const at = (offset: number) => ({ "scripts:0": offset });

/** A pipeline that had committed offset 5, and has now been given its input up to another. */
async function givenUpTo(offset: number) {
  const clock = { now: 0 };
  const watch = new ProgressWatch(() => clock.now);
  const read = async function* () {
    yield { entries: [], position: at(offset) };
  };
  let claim!: Claim;
  const pipeline = watch.watching((watched) => ((claim = watched), NEVER));
  const running = pipeline({
    committed: at(5),
    read,
    ends: async () => at(offset),
    commit: async () => {},
  }).subscribe();
  await claim.read({}, new AbortController().signal)[Symbol.asyncIterator]().next();
  const isStalledAfter = (minutes: number) => ((clock.now += minutes * MINUTE), watch.isStalled());
  return { claim, running, isStalledAfter };
}

test("input that stays uncommitted is a stall, until the position moves or the pipeline ends", async () => {
  const { claim, running, isStalledAfter } = await givenUpTo(9);
  expect([isStalledAfter(1), isStalledAfter(2)]).toEqual([false, true]);
  await claim.commit([], at(5));
  expect(isStalledAfter(0)).toBe(true);
  await claim.commit([], at(7));
  expect([isStalledAfter(1), isStalledAfter(2)]).toEqual([false, true]);
  running.unsubscribe();
  expect(isStalledAfter(0)).toBe(false);
});

test("a pipeline that is idle, or is reading old input to recover, is not stalled", async () => {
  const idle = await givenUpTo(9);
  await idle.claim.commit([], at(9));
  expect([idle.isStalledAfter(60), (await givenUpTo(5)).isStalledAfter(60)]).toEqual([false, false]);
});
