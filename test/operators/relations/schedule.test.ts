import { expect, test } from "vitest";
import { isRoundDue } from "../../../operators/relations/training/schedule.js";

test.each([
  ["enough new bigrams", { unseen: 2000 }, true],
  ["too few", { unseen: 1999 }, false],
  ["enough, but more are arriving", { unseen: 2000, msSinceInput: 100 }, false],
  ["a young archive that has doubled", { bigrams: 200, unseen: 100 }, true],
  ["one bigram and enough time", { unseen: 1, msSinceInput: 0, msSinceRound: 3_600_000 }, true],
  ["enough time and nothing new", { unseen: 0, msSinceRound: 9e9 }, false],
  ["one bigram at the end of the input", { unseen: 1, finishing: true }, true],
  ["a correction", { unseen: 0, corrections: "added" }, false],
  ["a correction and enough time", { unseen: 0, corrections: "added", msSinceRound: 9e9 }, true],
  ["a correction that was learnt is undone", { unseen: 0, corrections: "withdrawn" }, true],
])("a round after %s: %j is %s", (_, situation, due) => {
  const usual = { bigrams: 50_000, corrections: "same", finishing: false, msSinceInput: 5000, msSinceRound: 5000 };
  expect(isRoundDue({ ...usual, ...situation }, { retrainBigrams: 2000, retrainMinutes: 60 })).toBe(due);
});
