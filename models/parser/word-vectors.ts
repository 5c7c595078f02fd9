import { dot } from "../../operators/numbers.js";
import { rowsOf, type Matrix } from "../../operators/parser/workspace.js";
import type { TrainingSpace } from "./training-space.js";

const POWER_STEPS = 20;
const CHUNK_ROWS = 2048;
const DEVIATION = 0.7;

function rowViews(space: TrainingSpace, matrix: Matrix): Float32Array[] {
  return Array.from({ length: matrix.rows }, (_, row) => space.values(rowsOf(matrix, row, 1)));
}

function subtract(row: Float32Array, other: Float32Array, times: number): void {
  for (let at = 0; at < row.length; at++) row[at]! -= times * other[at]!;
}

function normalise(row: Float32Array, length = 1): void {
  subtract(row, row, 1 - length / Math.sqrt(dot(row, row)));
}

/** Gram-Schmidt. */
function orthonormalise(rows: Float32Array[]): void {
  rows.forEach((row, index) => {
    for (const earlier of rows.slice(0, index)) subtract(row, earlier, dot(row, earlier));
    normalise(row);
  });
}

/** Fills `vectors` with the leading principal components of a transformer's embeddings of the same words. */
export function reduceEmbeddings(
  space: TrainingSpace,
  embeddings: Float32Array[],
  vectors: Matrix,
  random: () => number,
) {
  space.scoped(() => {
    const width = embeddings[0]!.length;
    const centred = space.matrix(embeddings.length, width);
    const rows = rowViews(space, centred);
    const mean = new Float32Array(width);
    rows.forEach((row, index) => {
      row.set(embeddings[index]!);
      normalise(row);
      subtract(mean, row, -1 / rows.length);
    });
    for (const row of rows) subtract(row, mean, 1);
    const covariance = space.zeros(width, width);
    for (let first = 0; first < centred.rows; first += CHUNK_ROWS) {
      const chunk = rowsOf(centred, first, Math.min(CHUNK_ROWS, centred.rows - first));
      space.addOuterProducts(covariance, chunk, chunk);
    }
    let axes = space.matrix(vectors.columns, width);
    space.values(axes).set(space.values(axes).map(() => random() - 0.5));
    for (let step = 0; step < POWER_STEPS; step++) {
      axes = space.product(axes, covariance);
      orthonormalise(rowViews(space, axes));
    }
    space.values(vectors).set(space.values(space.product(centred, space.transposed(axes))));
    for (const row of rowViews(space, vectors)) normalise(row, DEVIATION * Math.sqrt(vectors.columns));
  });
}
