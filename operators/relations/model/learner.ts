import * as tf from "@tensorflow/tfjs-core";
import type { Pair } from "../../../schemas/records.js";
import type { Random } from "../../random.js";
import { RowAdamW, TensorAdamW } from "./adamw.js";
import type { Encoder } from "./encoder.js";
import type { Loss } from "./presets.js";
import type { Sequence } from "./sequence.js";
import type { Weights } from "./transformer.js";

/** These start from next to nothing, so they have a learning rate of their own. */
const isOfHead = (name: string) => name === "phrases" || name === "anchors" || name.startsWith("head.");

export type Member = Pair & { sequence: Sequence };

/** Improves an encoder one batch at a time. It holds tensors, so it must be disposed of. */
export class Learner {
  private readonly ofWeights: Map<string, TensorAdamW>;
  private readonly ofTables: Map<string, RowAdamW>;
  private steps = 0;

  constructor(
    private readonly encoder: Encoder,
    private readonly loss: Loss,
    private readonly shares: Float32Array,
    private readonly random: Random,
    private readonly headRate = encoder.preset.learningRate,
  ) {
    this.ofWeights = new Map(Object.entries(encoder.weights).map(([name, each]) => [name, new TensorAdamW(each)]));
    this.ofTables = new Map(Object.entries(encoder.tables).map(([name, each]) => [name, new RowAdamW(each)]));
  }

  /** The caller disposes of the tensors. */
  gradients(batch: Member[]) {
    const sequences = batch.map(({ sequence }) => sequence);
    const lookups = this.encoder.lookUp(sequences, this.random);
    const tensors = tf.tidy(() => {
      const inputs = this.encoder.inputs(lookups);
      const lossOf = () => this.encoder.loss(inputs, sequences, batch, this.loss, this.shares);
      const { value, grads } = tf.valueAndGrads(lossOf)(Object.values(inputs));
      const slopes: Weights = Object.fromEntries(Object.keys(inputs).map((name, index) => [name, grads[index]!]));
      return { loss: value, slopes };
    });
    return { lookups, ...tensors };
  }

  /** Gives the loss before the step. `pace` scales the learning rates. */
  async step(batch: Member[], pace: number): Promise<number> {
    const { lookups, loss, slopes } = this.gradients(batch);
    const rateOf = (name: string) => pace * (isOfHead(name) ? this.headRate : this.encoder.preset.learningRate);
    const step = ++this.steps;
    try {
      for (const [name, optimiser] of this.ofWeights) optimiser.update(slopes[name]!, step, rateOf(name));
      for (const [name, optimiser] of this.ofTables) {
        optimiser.update(lookups[name]!, await slopes[name]!.data<"float32">(), step, rateOf(name));
      }
      return (await loss.data())[0]!;
    } finally {
      tf.dispose([loss, slopes]);
    }
  }

  dispose(): void {
    for (const optimiser of this.ofWeights.values()) optimiser.dispose();
  }
}
