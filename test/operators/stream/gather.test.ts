import { from, lastValueFrom, map, timer, toArray } from "rxjs";
import { TestScheduler } from "rxjs/testing";
import { expect, test } from "vitest";
import { gather } from "../../../operators/stream/gather.js";

/** Each letter is a batch of one byte, or of ten if it is a capital. A write takes two frames, and its rest five. */
function check(input: string, output: string, groups: Record<string, string> = {}, subscription?: string): void {
  new TestScheduler((actual, expected) => expect(actual).toEqual(expected)).run(({ cold, expectObservable }) => {
    const written = cold(input).pipe(
      map((item) => ({ items: [item], progress: { position: {}, caughtUp: true, bytes: item < "a" ? 10 : 1 } })),
      gather({ pauseMs: () => 5, enoughBytes: 10 }, (group) =>
        timer(2).pipe(map(() => group.flatMap(({ items }) => items).join(""))),
      ),
    );
    expectObservable(written, subscription).toBe(output, groups);
  });
}

test("the first batch goes at once, and the next ones together", () =>
  check("ab-c", "--x------y", { x: "a", y: "bc" }));
test("the end of the source ends the rest", () => check("ab-|", "--x--(y|)", { x: "a", y: "b" }));
test("enough bytes end the rest", () => check("a--bC", "--x---y", { x: "a", y: "bC" }));
test("an empty source completes", () => check("|", "|"));
test("a silent source stays silent", () => check("-", "-"));
test("an error is passed on", () => check("a#", "-#"));
test("nothing is written after unsubscribing", () => check("ab", "--x", { x: "a" }, "^---!"));

test("a backlog of any length ends without exhausting the stack", async () => {
  const batches = from(Array.from({ length: 50_000 }, (_, item) => ({ items: [item] })));
  const sizes = batches.pipe(
    gather({ pauseMs: () => 1, enoughBytes: 10 }, async (group) => group.length),
    toArray(),
  );
  expect(await lastValueFrom(sizes)).toEqual([1, 49_999]);
}, 10_000);
