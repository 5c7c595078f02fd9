import { expect, onTestFinished, test, vi } from "vitest";
import { ProgressLine } from "../../../runtime/cli/progress.js";

test("long work shows its rate and time left, and quick work shows nothing", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const written = [];
  const progress = new ProgressLine("documents", { isTTY: false, write: (text) => written.push(text) > 0 });
  progress.update(10, 24_000);
  vi.advanceTimersByTime(10_000);
  progress.update(2000, 26_000);
  expect(written).toEqual(["2,000 of 26,000 documents, 200/s, 2 min left\n"]);
});
