import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, expect, test } from "vitest";
import { resolveAll } from "../../../operators/archive/resolve-all.js";
import { readCorpus } from "../../../operators/relations/evaluation/read-corpus.js";
import { evidenceOfCouple } from "../../../operators/relations/evidence/couple.js";
import { targetsOf } from "../../../operators/relations/kinds/examples.js";
import { fitKinds, forward, lookUp } from "../../../operators/relations/kinds/fit.js";
import { KindModel } from "../../../operators/relations/kinds/kind-model.js";
import { probabilitiesOf } from "../../../operators/relations/kinds/probabilities.js";
import {
  decodeWeights,
  encodeWeights,
  HEAD_WIDTH,
  HIDDEN,
  ROW_WIDTH,
} from "../../../operators/relations/kinds/weights.js";
import { RowTable } from "../../../operators/relations/tensors/row-table.js";
import { startBackend } from "../../../runtime/relations/backends.js";
import { shippedModel } from "../../../runtime/relations/shipped-model.js";
import { episodes } from "./dialogue.js";

beforeAll(() => startBackend({ backend: "wasm" }));

const model = shippedModel();
const evidence = readCorpus(resolveAll(episodes(2)), model, 5).couples.map(evidenceOfCouple);

test("the trainer's tensors give the sums that the stream works out without them", () => {
  const { features, rows, head } = model.weights;
  const lookup = lookUp(
    evidence.map((each) => model.vocabulary.inputOf(each)),
    0,
    Math.random,
  );
  const table = new RowTable(ROW_WIDTH, () => [], { ids: Uint32Array.from(features.keys()), values: rows });
  const read = forward(tf.tensor(table.read(lookup), [lookup.rows, ROW_WIDTH]), tf.tensor(head, [HIDDEN, HEAD_WIDTH]));
  for (const [part, tensor] of Object.entries(read)) {
    const expected = evidence.flatMap((each) =>
      [model.score(each)[part]].flatMap((value) => (value.length ? [...value] : value)),
    );
    expect([...tensor.dataSync()], part).toEqual(expected.map((value) => expect.closeTo(value, 4)));
  }
});

test.each(["inverse", "em"] as const)("training under %s learns a directed kind, and leaks no tensor", async (loss) => {
  const before = tf.memory().numTensors;
  const kinds = [["teacher"], ["student"], []] as const;
  const examples = evidence.map((each, index) => ({
    evidence: each,
    hideTies: false,
    kinds: targetsOf(kinds[index]),
    warmth: 0.5,
    weight: 1,
  }));
  const options = { loss, seed: 1, budgetMs: Infinity, now: () => 0, afterStep: async () => {} };
  const { weights } = await fitKinds(
    model.weights,
    examples,
    { passes: 80, learningRate: 0.05, dropout: 0.1 },
    options,
  );
  const [first, second] = evidence.map((each) =>
    probabilitiesOf(new KindModel(decodeWeights(encodeWeights(weights))).score(each)),
  );
  expect(Math.min(first.teacher, second.student)).toBeGreaterThan(0.8);
  expect(tf.memory().numTensors).toBe(before);
});
