import { batchesOf } from "../../operators/parser/layout.js";
import type { Sentence } from "../../operators/parser/sentence.js";
import type { Description, Shape } from "../../operators/parser/weights.js";
import { CONTEXT_WIDTH, type DistilBert } from "./distilbert.js";
import { fit, report, shuffled } from "./fit.js";
import { Learner } from "./learner.js";
import type { TrainingSpace } from "./training-space.js";

const SHAPE: Shape = {
  vectorWidth: CONTEXT_WIDTH,
  featureRows: 32_768,
  featureWidth: 48,
  layers: 2,
  stateWidth: 160,
  pairWidth: 160,
  matchWidth: 64,
  reach: 16,
};
const COURSE = { passes: 8, batchWords: 700, rate: 0.0022, dropout: 0.22 };
const READING_WORDS = 200;

/** The same kind of network as the shipped one, but far slower and more accurate because it reads DistilBERT's states. */
export class Teacher {
  readonly #learner: Learner;

  constructor(
    space: TrainingSpace,
    private readonly reader: DistilBert,
    inventory: Omit<Description, "shape">,
    private readonly random: () => number,
  ) {
    // With no vocabulary, spelling features name only the shortest words, and the rest is left to the context.
    this.#learner = new Learner(space, { ...inventory, vocabulary: [], shape: SHAPE }, random);
  }

  learn(gold: Sentence[], heldOut: Sentence[]): void {
    const sentences = this.#read(gold);
    report("DistilBERT has read the treebanks");
    fit(this.#learner, { ...COURSE, heldOut: this.#read(heldOut), lesson: () => shuffled(sentences, this.random) });
  }

  /** The sentences with the teacher's trees, in another order. */
  label(sentences: Sentence[]): Sentence[] {
    return this.#learner.predict(this.#read(sentences));
  }

  #read(sentences: Sentence[]) {
    return [...batchesOf(sentences, READING_WORDS)].flatMap((batch) => this.reader.inContext(batch));
  }
}
