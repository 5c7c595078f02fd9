import fc from "fast-check";
import { expect, test } from "vitest";
import { average } from "../../../operators/lists.js";
import { matchRanks, silhouette } from "../../../operators/relations/training/measures.js";
import { cosine } from "../../../operators/relations/pairs/vectors.js";

test("a probe is ranked by cosine, so a long composite has no advantage", () => {
  const groups = [
    { known: [[10, 0]], heldOut: [[1, 2]] },
    { known: [[0, 0.1]], heldOut: [[1, 2]] },
  ];
  expect(matchRanks(groups)).toEqual([2, 1]);
});

test("an encoder that gives one vector for everything matches nothing", () => {
  const group = { known: [[1, 1]], heldOut: [[1, 1]] };
  expect(matchRanks([group, group, group])).toEqual([3, 3, 3]);
});

test("the silhouette equals its definition by distances between all points", () => {
  const point = fc.record({
    group: fc.constantFrom("a", "b", "c"),
    vector: fc.tuple(fc.integer({ min: 1, max: 99 }), fc.integer({ min: -99, max: 99 })),
  });
  const distinct = fc.uniqueArray(point, {
    minLength: 3,
    selector: ({ vector: [x, y] }) => Math.round(10 * Math.atan2(y, x)),
  });
  fc.assert(
    fc.property(distinct, (points) => {
      const groups = [...new Set(points.map(({ group }) => group))];
      if (groups.length < 2) return void expect(silhouette(points)).toBeNull();
      const expected = average(points, (own) => {
        const others = (group: string) => points.filter((other) => other !== own && other.group === group);
        const distanceTo = (group: string) => average(others(group), ({ vector }) => 1 - cosine(own.vector, vector));
        if (others(own.group).length === 0) return 0;
        const [within, between] = [
          distanceTo(own.group),
          Math.min(...groups.filter((group) => group !== own.group).map(distanceTo)),
        ];
        return (between - within) / Math.max(within, between);
      });
      expect(silhouette(points)).toBeCloseTo(expected, 2);
    }),
    { seed: 1 },
  );
});
