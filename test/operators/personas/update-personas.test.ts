import { EMPTY, firstValueFrom, lastValueFrom, NEVER, of, Subject, throwError, toArray } from "rxjs";
import { describe, expect, it, vi } from "vitest";
import type { Batch } from "../../../operators/stream/batch.js";
import { type Change, type Chore, updatePersonas } from "../../../operators/personas/update-personas.js";
import type { Message } from "../../../schemas/topics.js";

const message = (key: string): Message => ({ topic: "status", key, value: null });
const batch = (caughtUp: boolean): Batch<Change> => ({
  items: [],
  progress: { position: { "casts:0": 5 }, bytes: 9, caughtUp },
});
const running = new AbortController().signal;

function learnerWith(slices: number) {
  return {
    learn: vi.fn(async (): Promise<Chore> => ({ messages: [message("learned")], more: false })),
    work: vi.fn(async (_finishing: boolean): Promise<Chore> => ({ messages: [message("worked")], more: --slices > 0 })),
  };
}

describe("updatePersonas", () => {
  it("withholds the position until it has caught up, but frees the bytes", async () => {
    const updates = of(batch(false), batch(true)).pipe(updatePersonas(learnerWith(1), NEVER, running), toArray());
    const [early, caughtUp] = await lastValueFrom(updates);
    expect(early!.progress).toEqual({ position: {}, bytes: 9, caughtUp: false });
    expect(caughtUp!.progress).toEqual(batch(true).progress);
  });

  it("gives the position with the last part of a long answer", async () => {
    const learner = learnerWith(1);
    learner.learn.mockResolvedValueOnce({ messages: [message("first")], more: true });
    const [first, last] = await lastValueFrom(of(batch(true)).pipe(updatePersonas(learner, NEVER, running), toArray()));
    expect(first).toEqual({ items: [message("first")] });
    expect(last).toEqual({ items: [message("learned")], progress: batch(true).progress });
  });

  it("finishes all that is due when the input ends, even an empty one", async () => {
    const learner = learnerWith(3);
    expect(await lastValueFrom(EMPTY.pipe(updatePersonas(learner, NEVER, running), toArray()))).toHaveLength(3);
    expect(learner.work.mock.calls).toEqual([[true], [true], [true]]);
  });

  it("does not finish when it was told to stop", async () => {
    const learner = learnerWith(3);
    await lastValueFrom(of(batch(true)).pipe(updatePersonas(learner, NEVER, AbortSignal.abort())));
    expect(learner.work).not.toHaveBeenCalled();
  });

  it("keeps the answer of a chore that was under way when the input ended", async () => {
    const [input, ticks, stopping] = [new Subject<Batch<Change>>(), new Subject<void>(), new AbortController()];
    const updates = lastValueFrom(input.pipe(updatePersonas(learnerWith(9), ticks, stopping.signal), toArray()));
    ticks.next();
    stopping.abort();
    input.complete();
    expect(await updates).toEqual([{ items: [message("worked")] }]);
  });

  it("works on ticks while no input comes, and lets go of them when unsubscribed", async () => {
    const ticks = new Subject<void>();
    const learner = learnerWith(Infinity);
    const first = firstValueFrom(NEVER.pipe(updatePersonas(learner, ticks, running)));
    expect(learner.work).not.toHaveBeenCalled();
    ticks.next();
    await first;
    expect(ticks.observed).toBe(false);
    expect(learner.work).not.toHaveBeenCalledWith(true);
  });

  it("passes on an error of its input or of the learner", async () => {
    const learner = learnerWith(1);
    const update = updatePersonas(learner, NEVER, running);
    await expect(lastValueFrom(throwError(() => new Error("read")).pipe(update))).rejects.toThrow("read");
    learner.learn.mockRejectedValue(new Error("learn"));
    await expect(lastValueFrom(of(batch(true)).pipe(update))).rejects.toThrow("learn");
  });
});
