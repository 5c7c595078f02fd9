import { expect, test } from "vitest";
import { driftOf } from "../../../operators/relations/pairs/drift.js";
import { noise, seededRandom } from "../../../operators/random.js";

/** Most episodes have few bigrams, and are noisy to match. */
function series(seed: number, turnAt: (episode: number) => number, length = 30) {
  const random = seededRandom(seed);
  return Array.from({ length }, (_, episode) => {
    const bigrams = 1 + Math.floor(random() ** 3 * 20);
    const vector = noise(8, 0.5 / Math.sqrt(bigrams), random);
    vector[0]! += Math.cos(turnAt(episode));
    vector[1]! += Math.sin(turnAt(episode));
    return { vector, bigrams };
  });
}

test("about one in a hundred unchanging pairs is said to drift", () => {
  const drifting = Array.from({ length: 400 }, (_, seed) => driftOf(series(seed, () => 0))).filter(
    (drift) => drift !== null,
  );
  expect(drifting.length).toBeLessThanOrEqual(10);
});

test("a pair that changes has drift, and more for a greater change", () => {
  const [slight, sharp] = [1, 2].map((angle) => driftOf(series(1, (episode) => (episode < 15 ? 0 : angle)))!);
  expect(slight).toBeGreaterThan(0);
  expect(sharp).toBeGreaterThan(slight!);
});

test("a few episodes are no evidence, however they differ", () => {
  expect(driftOf(series(1, (episode) => (episode < 3 ? 0 : 3), 6))).toBeNull();
});
