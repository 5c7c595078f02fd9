import fc from "fast-check";
import { expect, test } from "vitest";
import { dealShares } from "../../../../runtime/log/kafka/shares/deal.js";

test("every share has one holder and the deal is even, whatever the members claim to hold", () => {
  const claims = fc.array(fc.uniqueArray(fc.nat(12)), { minLength: 1, maxLength: 8 });
  const property = fc.property(fc.integer({ min: 1, max: 10 }), claims, (count, held) => {
    const hands = [...dealShares(count, new Map(held.map((shares, member) => [String(member), shares]))).values()];
    expect(hands.flat().sort()).toEqual([...Array(count).keys()]);
    const sizes = hands.map(({ length }) => length);
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 1 });
});

test("a member that joins takes only the shares that it must", () => {
  const deal = (count: number, held: object) => Object.fromEntries(dealShares(count, new Map(Object.entries(held))));
  expect(deal(1, { standby: [], writer: [0] })).toEqual({ standby: [], writer: [0] });
  expect(deal(6, { new: [], a: [0, 2, 4], b: [1, 3, 5] })).toEqual({ a: [0, 2], b: [1, 3], new: [4, 5] });
});
