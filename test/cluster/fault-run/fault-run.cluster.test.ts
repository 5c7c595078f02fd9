import { expect, onTestFinished, test } from "vitest";
import { Deployment } from "./deployment.js";
import { faultRun } from "./run.js";

test("through one fault of every kind, nothing is lost, doubled or resurrected", async () => {
  const deployment = await Deployment.create();
  onTestFinished(() => deployment.stop());
  const faults: string[] = [];
  const size = { rounds: 1, documents: 120, changesPerSecond: 20, seed: 1 };
  const { changes, assignmentRecords, findings } = await faultRun(deployment, size, (fault) => faults.push(fault));
  expect(findings, `after ${faults.join(", ")}`).toEqual([]);
  expect(Math.min(changes, assignmentRecords)).toBeGreaterThan(size.documents);
});
