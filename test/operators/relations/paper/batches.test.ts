import { expect, test } from "vitest";
import { average, total } from "../../../../operators/lists.js";
import { composeBatches } from "../../../../operators/relations/paper/batches.js";
import { seededRandom } from "../../../../operators/random.js";
import { inverseKey, pairKey } from "../../../../operators/relations/pairs/pair-keys.js";

const random = seededRandom(1);
/** 40 couples, who take turns. */
const items = Array.from({ length: 8000 }, (_, index) => {
  const names = [`A${Math.floor(index / 200)}`, "B"];
  const [subject, object] = index % 2 ? names : names.reverse();
  return { series: "tug", subject: subject!, object: object!, index, length: 10 + Math.floor(random() ** 2 * 94) };
});
const batches = composeBatches(items, 32, random);

test("a pass holds every example once", () => {
  expect(batches.flat().sort((one, other) => one.index - other.index)).toEqual(items);
  expect(new Set(batches.map(({ length }) => length))).toEqual(new Set([32]));
});

test("most examples find a positive, an inverse and a negative in their own batch", () => {
  const shareWith = (isWanted: (item: (typeof items)[0], other: (typeof items)[0]) => boolean) =>
    average(batches, (batch) =>
      average(batch, (item) => Number(batch.some((other) => other !== item && isWanted(item, other)))),
    );
  expect(shareWith((item, other) => pairKey(other) === pairKey(item))).toBeGreaterThan(0.85);
  expect(shareWith((item, other) => pairKey(other) === inverseKey(item))).toBeGreaterThan(0.75);
  expect(shareWith((item, other) => ![pairKey(item), inverseKey(item)].includes(pairKey(other)))).toBe(1);
});

test("padding adds under a quarter", () => {
  const padded = total(batches, (batch) => batch.length * Math.max(...batch.map(({ length }) => length)));
  expect(padded / total(items, ({ length }) => length)).toBeLessThan(1.25);
});

test("a bigram is batched with the inverse that shares its turn, when they are of one length", () => {
  const even = items.map((item) => ({ ...item, length: 20 }));
  for (const batch of composeBatches(even, 32, random)) {
    const indexes = batch.map(({ index }) => index);
    expect(indexes.filter((index) => !indexes.includes(index ^ 1))).toEqual([]);
  }
});
