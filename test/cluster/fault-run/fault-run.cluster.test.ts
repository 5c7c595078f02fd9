import { expect, onTestFinished, test } from "vitest";
import { Deployment } from "./deployment.js";
import { faultRun } from "./run.js";

test("through one fault of every kind, nothing is lost, doubled, resurrected or stalled", async () => {
  const deployment = await Deployment.create();
  onTestFinished(() => deployment.stop());
  const faults: string[] = [];
  const size = { rounds: 1, repeats: 1, documents: 60, changesPerSecond: 5, seed: 1 };
  const { changes, outputs, findings } = await faultRun(deployment, size, (fault) => faults.push(fault));
  expect(findings, `after ${faults.join(", ")}`).toEqual([]);
  expect(Math.min(changes, outputs.assignments, outputs.pairs)).toBeGreaterThan(size.documents);
});
