import { concatMap, EMPTY, lastValueFrom, map, NEVER, of, Subject, throwError, timer, toArray } from "rxjs";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Batch } from "../../../operators/stream/batch.js";
import { inTurns, type Turn } from "../../../operators/stream/turns.js";

const signals = { ticks: NEVER, stopping: new AbortController().signal };
const batch = (item: string, offset = 1, caughtUp = true): Batch<string> => ({
  items: [item],
  progress: { position: { "casts:0": offset }, bytes: 10, caughtUp },
});

const describeTurn = ({ items, idle, finishing }: Turn<string>) =>
  finishing ? "finishing" : idle ? "idle" : items.join("+") || "backlog";

/** Stages that say what each turn was for, and answer the turns in order with these marks. */
const scripted = (...marks: Partial<Turn<string>>[]) =>
  map((turn: Turn<string>) => ({ ...turn, items: [describeTurn(turn)], ...marks.shift() }));

/** A running stream in virtual time. */
function running(stages = scripted()) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [input, ticks, stop] = [new Subject<Batch<string>>(), new Subject<void>(), new AbortController()];
  const batches: Batch<string>[] = [];
  const subscription = input
    .pipe(inTurns({ ticks, stopping: stop.signal }, stages))
    .subscribe((each) => batches.push(each));
  const turns = async (ms = 50) => (await vi.advanceTimersByTimeAsync(ms), batches.flatMap(({ items }) => items));
  return { input, ticks, stop, batches, subscription, turns };
}

test("batches that wait share a turn, an idle turn follows, and then only a tick brings another", async () => {
  const { input, ticks, turns, batches } = running();
  input.next(batch("a", 1));
  input.next(batch("b", 2));
  expect(await turns()).toEqual(["a+b", "idle"]);
  expect(batches[0]!.progress).toEqual({ position: { "casts:0": 2 }, bytes: 20, caughtUp: true });
  ticks.next();
  expect(await turns()).toEqual(["a+b", "idle", "idle"]);
});

test("until it has caught up it frees the bytes, withholds the position and gives no idle turn", async () => {
  const { input, ticks, turns, batches } = running();
  input.next(batch("a", 1, false));
  ticks.next();
  expect(await turns()).toEqual(["a"]);
  expect(batches[0]!.progress).toEqual({ position: {}, bytes: 10, caughtUp: false });
});

test("a backlog goes before new input and holds the position, and new input goes before background work", async () => {
  const slowly = concatMap((turn: Turn<string>) => timer(100).pipe(map(() => turn)));
  const marks = scripted({ backlog: true }, {}, {}, { busy: true }, { busy: true }, { busy: true });
  const { input, turns, batches } = running((each) => each.pipe(slowly, marks));
  input.next(batch("a", 1));
  await turns(50);
  input.next(batch("b", 2));
  await turns(300);
  input.next(batch("c", 3));
  expect(await turns(1000)).toEqual(["a", "backlog", "b", "idle", "c", "idle", "idle"]);
  expect(batches.slice(0, 3).map(({ progress }) => progress?.position["casts:0"])).toEqual([undefined, 1, 2]);
});

test("when the input ends it finishes what is in hand, and waits by the ticks for what is awaited", async () => {
  const { input, ticks, turns, subscription } = running(scripted({}, { busy: true }, { waiting: true }));
  input.next(batch("a"));
  input.complete();
  expect(await turns()).toEqual(["a", "finishing", "finishing"]);
  expect(subscription.closed).toBe(false);
  ticks.next();
  expect(await turns()).toHaveLength(4);
  expect(subscription.closed).toBe(true);
});

test("told to stop, it leaves a backlog and its position for the next start", async () => {
  const { input, stop, turns, batches, subscription } = running(scripted({ backlog: true }));
  input.next(batch("a"));
  stop.abort();
  input.complete();
  expect(await turns()).toEqual(["a"]);
  expect(batches[0]!.progress).toBeUndefined();
  expect(subscription.closed).toBe(true);
});

test("told to stop in a backlog, it takes no more input, which would change what the backlog is about", async () => {
  const slowly = concatMap((turn: Turn<string>) => timer(100).pipe(map(() => turn)));
  const { input, stop, turns } = running((each) => each.pipe(slowly, scripted({ backlog: true })));
  input.next(batch("a", 1));
  await turns(50);
  input.next(batch("b", 2));
  stop.abort();
  input.complete();
  expect(await turns(1000)).toEqual(["a"]);
});

test("unsubscribing lets go of the input, the ticks and every timer", async () => {
  const { input, ticks, subscription } = running();
  input.next(batch("a"));
  subscription.unsubscribe();
  expect([input.observed, ticks.observed, vi.getTimerCount()]).toEqual([false, false, 0]);
});

test("an empty source completes, and an error of the source or of a stage is passed on", async () => {
  const failing = map((): Turn<string> => {
    throw new Error("stage");
  });
  expect(await lastValueFrom(EMPTY.pipe(inTurns(signals, scripted()), toArray()))).toEqual([]);
  await expect(lastValueFrom(throwError(() => new Error("read")).pipe(inTurns(signals, scripted())))).rejects.toThrow(
    "read",
  );
  await expect(lastValueFrom(of(batch("a")).pipe(inTurns(signals, failing)))).rejects.toThrow("stage");
});
