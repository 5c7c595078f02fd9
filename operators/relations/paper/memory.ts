import { total } from "../../lists.js";
import type { Shape } from "./base-model.js";
import type { Preset } from "./presets.js";
import { MAX_TOKENS } from "./sequence.js";
import { weightShapes } from "./transformer.js";

/** The weight, its gradient, two running means, and the model in use. */
const COPIES_OF_A_WEIGHT = 5;
/** What a layer keeps for each token, gradients included, in multiples of the model's width. */
const KEPT_BY_A_LAYER = 60;

/** Roughly the most memory that a training step takes, which it does with a batch of the longest sequences. */
export function trainingBytes(shape: Shape, { batchSize }: Preset): number {
  const weights = total(weightShapes(shape), ([, [rows, columns = 1]]) => rows! * columns);
  const activations = batchSize * MAX_TOKENS * shape.width * shape.layers * KEPT_BY_A_LAYER;
  return Float32Array.BYTES_PER_ELEMENT * (COPIES_OF_A_WEIGHT * weights + activations);
}
