import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, expect, test } from "vitest";
import { pairLoss } from "../../../operators/relations/tensors/losses.js";
import { startBackend } from "../../../runtime/relations/backends.js";

beforeAll(() => startBackend({ backend: "wasm" }));

const pair = ([subject, object]: string, series = "tug") => ({ series, subject: subject!, object: object! });
const lossOf = (vectors: number[][], pairs: ReturnType<typeof pair>[], loss: "inverse" | "em") =>
  pairLoss(tf.tensor(vectors), pairs, loss).dataSync()[0];

// Worked by hand. With s(z) = ln(1 + e^z), a target of 1 costs s(−z), of 0 costs s(z), and of ½ costs their mean.
// The dot products are AB·AB' = 2, AB·BA = −1, AB'·BA = −2, AB·CD = 0, AB'·CD = 1 and BA·CD = 0.
const VECTORS = [
  [1, 0],
  [2, 1],
  [-1, 0],
  [0, 1],
];
const PAIRS = ["AB", "AB", "BA", "CD"].map((names) => pair(names));

test("Inv− wants 1 for the same pair, 0 for its inverse and ½ for the rest", () => {
  // Related: (0.126928 + 0.313262 + 0.126928) / 3. Unrelated: (0.693147 + 0.813262 + 0.693147) / 3.
  expect(lossOf(VECTORS, PAIRS, "inverse")).toBeCloseTo((0.189039 + 0.733185) / 2, 5);
});

test("EM takes an inverse as unrelated", () => {
  // Unrelated: (0.813262 + 1.126928 + 0.693147 + 0.813262 + 0.693147) / 5.
  expect(lossOf(VECTORS, PAIRS, "em")).toBeCloseTo((0.126928 + 0.827949) / 2, 5);
});

test("the same names in two series are unrelated", () => {
  expect(lossOf([[1], [1]], [pair("AB"), pair("AB", "ferry")], "inverse")).toBeCloseTo(0.813262 / 2, 5);
});

test("a batch of one, and a huge dot product, both have a finite loss", () => {
  expect(lossOf([[1]], [pair("AB")], "inverse")).toBe(0);
  expect(lossOf([[30], [30]], [pair("AB"), pair("BA")], "inverse")).toBeCloseTo(450, 2);
});
