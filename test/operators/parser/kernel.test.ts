import fc from "fast-check";
import { expect, it } from "vitest";
import { GateTable } from "../../../operators/parser/gate-table.js";
import { columnsOf, rowStart, Workspace } from "../../../operators/parser/workspace.js";
import { loadKernel } from "../../../runtime/package-files.js";

const space = new Workspace(loadKernel("parser"), 8);

function matrixOf(rows: number, columns: number, valueAt: (index: number) => number) {
  const matrix = space.matrix(rows, columns);
  space.values(matrix).set(Array.from({ length: rows * columns }, (_, index) => valueAt(index)));
  return matrix;
}

it.each([
  ["mixed signs and an odd row", 35, 24, (index: number) => Math.sin(index * index)],
  ["several slices, and a part of one", 6, 200, (index: number) => Math.sin(index * index)],
  ["the largest sums, all of one sign", 2, 160, () => 1000],
  ["one value far above the rest", 3, 80, (index: number) => (index % 80 === 7 ? -50 : 0.1)],
  ["zeros", 1, 8, () => 0],
])("multiplies within 4%% of its factors' lengths with %s", (_, rows, depth, valueAt) => {
  const product = space.multiply(
    matrixOf(rows, depth, valueAt),
    space.pack(matrixOf(depth, 32, valueAt)),
    matrixOf(1, 32, Number),
  );
  space.values(product).forEach((found, index) => {
    const [row, column] = [Math.floor(index / 32), index % 32];
    const left = Array.from({ length: depth }, (_, at) => valueAt(row * depth + at));
    const right = Array.from({ length: depth }, (_, at) => valueAt(at * 32 + column));
    const exact = left.reduce((sum, value, at) => sum + value * right[at]!, column);
    expect(Math.abs(found - exact)).toBeLessThanOrEqual(0.04 * Math.hypot(...left) * Math.hypot(...right));
  });
});

it("gives back stored gates to three places, and keeps those beyond its range saturated", () => {
  const table = new GateTable(space, 10, 16);
  table.store(
    [7, 2],
    matrixOf(2, 16, (index) => (index < 30 ? index - 9.3 : 1000 * (index - 30.5))),
  );
  const loaded = space.values(table.load([2, 7, 2]));
  expect(loaded[0]).toBeCloseTo(6.7, 2);
  expect(loaded[16]).toBeCloseTo(-9.3, 2);
  expect([...loaded.subarray(46)].map(Math.round)).toEqual([-64, 64]);
});

/** Every projective tree over the words from `first` to before `end`, whose top words all hang from `head`. */
function forests(first: number, end: number, head: number): number[][] {
  if (first === end) return [[]];
  const splits = Array.from({ length: end - first }, (_, index) => first + index + 1);
  return splits.flatMap((split) =>
    trees(first, split, head).flatMap((tree) => forests(split, end, head).map((rest) => [...tree, ...rest])),
  );
}

function trees(first: number, end: number, head?: number): number[][] {
  return Array.from({ length: end - first }, (_, index) => first + index).flatMap((top) =>
    forests(first, top, top).flatMap((left) =>
      forests(top + 1, end, top).map((right) => [...left, head ?? top, ...right]),
    ),
  );
}

it("finds the same best tree as trying them all", () => {
  const check = (length: number, scores: number[]) => {
    const heads = space.matrix(length, 1);
    const { address } = matrixOf(length, length, (index) => scores[index]!);
    space.kernel.bestTree(address, length, space.matrix(3 * length, length).address, heads.address);
    const found = [...space.integers.subarray(rowStart(heads, 0), rowStart(heads, length))];
    const total = (tree: number[]) => tree.reduce((sum, head, word) => sum + scores[word * length + head]!, 0);
    const all = trees(0, length);
    expect(all.map(String)).toContain(String(found));
    expect(total(found)).toBe(Math.max(...all.map(total)));
  };
  const scores = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 49, maxLength: 49 });
  fc.assert(fc.property(fc.integer({ min: 1, max: 7 }), scores, check), { seed: 1, numRuns: 40 });
});

it("finds the first largest column of each row, whatever lies beside the matrix", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 4, maxLength: 30 }), (values) => {
      const row = matrixOf(1, values.length + 2, (index) => values[index - 1] ?? 99);
      expect([...space.bestColumns(columnsOf(row, 1, values.length))]).toEqual([values.indexOf(Math.max(...values))]);
    }),
    { seed: 1 },
  );
});
