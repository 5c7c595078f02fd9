import { expect, it } from "vitest";
import { CountRows, logGamma } from "../../../operators/personas/sampler/hyperparameters.js";
import { randomFrom } from "./planted.js";

it("computes the gamma function's logarithm", () => {
  expect(logGamma(0.5)).toBeCloseTo(Math.log(Math.PI) / 2, 8);
  expect(logGamma(1)).toBeCloseTo(0, 8);
  expect(logGamma(11)).toBeCloseTo(Math.log(3_628_800), 8);
});

it.each([0.05, 2])("slice sampling finds the prior %d that the counts were drawn with", (prior) => {
  const random = randomFrom(1);
  const uniform = () => random(1e9) / 1e9;
  const rows = new CountRows(10);
  for (let row = 0; row < 500; row++) {
    const counts = Array.from({ length: 10 }, () => 0);
    for (let drawn = 0; drawn < 40; drawn++) {
      let left = uniform() * (drawn + 10 * prior);
      counts[counts.findIndex((count) => (left -= count + prior) < 0)]!++;
    }
    rows.add(counts);
  }
  let sampled = 30;
  for (let step = 0; step < 30; step++) sampled = rows.samplePrior(sampled, uniform);
  expect(sampled / prior).toBeGreaterThan(0.85);
  expect(sampled / prior).toBeLessThan(1.15);
});
