import type { Sentence } from "../../operators/parser/sentence.js";
import type { Description, Model, Shape } from "../../operators/parser/weights.js";
import { isName, vary } from "./augment.js";
import { fit, shuffled } from "./fit.js";
import { Learner } from "./learner.js";
import type { TrainingSpace } from "./training-space.js";
import { reduceEmbeddings } from "./word-vectors.js";

const SHAPE: Shape = {
  vectorWidth: 112,
  featureRows: 32_768,
  featureWidth: 48,
  layers: 2,
  stateWidth: 80,
  pairWidth: 80,
  matchWidth: 32,
  reach: 16,
};
const COURSE = { passes: 30, batchWords: 900, rate: 0.004, dropout: 0.06 };
/** Each pass takes the treebanks whole, and the next of this many parts of the teacher's trees. */
const PARTS = 2;

export interface Material {
  inventory: Omit<Description, "shape">;
  /** A transformer's embedding of each word of the vocabulary. */
  embeddings: Float32Array[];
  gold: Sentence[];
  taught: Sentence[];
  heldOut: Sentence[];
}

/** Trains the network that ships, and saves it after each pass. */
export function trainStudent(
  space: TrainingSpace,
  material: Material,
  random: () => number,
  save: (model: Model) => void,
): void {
  const { inventory, embeddings, gold, taught, heldOut } = material;
  const learner = new Learner(space, { ...inventory, shape: SHAPE }, random);
  reduceEmbeddings(space, embeddings, learner.model.weights.vectors, random);
  const names = [...new Set(taught.flatMap((sentence) => sentence.filter(isName).map(({ text }) => text)))];
  const lesson = (pass: number) => {
    const sentences = [...gold, ...taught.filter((_, index) => index % PARTS === pass % PARTS)];
    return shuffled(sentences, random).map((sentence) => vary(sentence, names, random));
  };
  fit(learner, { ...COURSE, heldOut, lesson, afterPass: () => save(learner.model) });
}
