import { expect, test } from "vitest";
import { faultRun } from "./run.js";

test("through one fault of every kind, nothing is lost, doubled or resurrected", async () => {
  const faults: string[] = [];
  const size = { rounds: 1, documents: 120, changesPerSecond: 20, seed: 1 };
  const { changes, assignmentRecords, findings } = await faultRun(size, (fault) => faults.push(fault));
  expect(findings, `after ${faults.join(", ")}`).toEqual([]);
  expect(Math.min(changes, assignmentRecords)).toBeGreaterThan(size.documents);
});
