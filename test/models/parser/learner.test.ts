import { randomLcg } from "d3-random";
import { expect, it } from "vitest";
import { accuracy } from "../../../models/parser/accuracy.js";
import { takeInventory } from "../../../models/parser/inventory.js";
import { Learner } from "../../../models/parser/learner.js";
import { TrainingSpace } from "../../../models/parser/training-space.js";
import { NeuralParser } from "../../../operators/parser/parser.js";
import { encodeModel, networkMatrices } from "../../../operators/parser/weights.js";
import { loadKernel } from "../../../runtime/package-files.js";
import { loadParser } from "../../../runtime/parser-weights.js";

const space = await TrainingSpace.open(32);
const sentences = loadParser()
  .parse(["The old captain hides a map in her boot. Tobin finds it and runs away. She laughs."])
  .flat()
  .map((sentence) => sentence.map((word) => ({ ...word, person: Number.NaN })));
const shape = {
  vectorWidth: 16,
  featureRows: 512,
  featureWidth: 16,
  layers: 2,
  stateWidth: 16,
  pairWidth: 32,
  matchWidth: 16,
  reach: 4,
};
const description = { shape, ...takeInventory(Array(30).fill(sentences).flat(2), ["the"]) };

it("gives every matrix the gradient that finite differences give", () => {
  // The same dropout mask on every pass, so that the loss is a function of the weights alone.
  let random = randomLcg(1);
  const learner = new Learner(space, description, () => random());
  const { weights } = learner.model;
  space.values(weights.features).set(space.values(weights.features).map(() => random() - 0.5));
  random = () => 0.3;
  const loss = () => learner.study(sentences, 0.2);
  loss();
  const gradients = [learner.gradients.features, ...networkMatrices(learner.gradients)].map((matrix) =>
    space.values(matrix).slice(),
  );
  [weights.features, ...networkMatrices(weights)].forEach((matrix, index) => {
    const [values, gradient] = [space.values(matrix), gradients[index]!];
    const original = values.slice();
    const length = Math.hypot(...gradient);
    const lossAfter = (step: number) => {
      values.set(original.map((value, at) => value + (step * gradient[at]!) / length));
      return loss();
    };
    const slope = (lossAfter(0.02) - lossAfter(-0.02)) / 0.04;
    values.set(original);
    expect(slope / length).toBeCloseTo(1, 1);
  });
});

it("learns a few trees by heart, and keeps them through the weights file", () => {
  const learner = new Learner(space, description, randomLcg(1));
  for (let step = 0; step < 200; step++) {
    learner.study(sentences, 0);
    learner.update(0.005);
  }
  const parser = new NeuralParser(loadKernel("parser"), encodeModel(space, learner.model));
  const parsed = parser.parseWords(sentences.map((sentence) => sentence.map(({ text }) => text)));
  expect(accuracy(sentences, parsed)).toMatchObject({ tags: 100, las: 100, roleF1: 100 });
});
