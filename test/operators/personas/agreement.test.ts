import { expect, it } from "vitest";
import { agreement, type Labelled, sharedWithinGroups } from "../../../operators/personas/fitting/agreement.js";

const members = (persona: (index: number) => number) =>
  Array.from({ length: 64 }, (_, index): Labelled => [`cluster ${index % 4}`, persona(index)]);

it("scores a perfect match, whatever its numbering", () => {
  const scores = agreement(members((index) => 3 - (index % 4)));
  expect(scores).toMatchObject({ characters: 64, clusters: 4, vi: 0, purity: 1, ami: 1, pValue: 1 / 1001 });
  expect(scores.purityLift).toBeGreaterThan(1);
});

it("gives one huge persona full purity and nothing else", () => {
  expect(agreement(members(() => 7))).toMatchObject({ vi: 2, purity: 1, purityLift: 0, ami: 0, pValue: 1 });
});

it("puts unrelated personas at the sum of both entropies", () => {
  const scores = agreement(members((index) => index >> 4));
  expect(scores).toMatchObject({ vi: 4, purity: 0.25, pValue: 1 });
  expect(scores.ami).toBeLessThan(0);
});

it("counts the pairs of a cast that share a persona", () => {
  expect(
    sharedWithinGroups([
      ["a", 1],
      ["a", 1],
      ["a", 2],
      ["b", 1],
      ["b", 3],
    ]),
  ).toBe(1 / 4);
});
