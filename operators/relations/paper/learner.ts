import * as tf from "@tensorflow/tfjs-core";
import type { Pair } from "../../../schemas/records.js";
import { RowAdamW, TensorAdamW } from "../tensors/adamw.js";
import { pairLoss } from "../tensors/losses.js";
import type { Loss } from "../training/encoder.js";
import type { Encoder } from "./encoder.js";
import type { Sequence } from "./sequence.js";
import type { Weights } from "./transformer.js";

export type Member = Pair & { sequence: Sequence };

/** Improves an encoder one batch at a time. It holds tensors, so it must be disposed of. */
export class Learner {
  private readonly ofWeights: Map<string, TensorAdamW>;
  private readonly ofTokens: RowAdamW;
  private steps = 0;

  constructor(
    private readonly encoder: Encoder,
    private readonly loss: Loss,
  ) {
    this.ofWeights = new Map(Object.entries(encoder.weights).map(([name, each]) => [name, new TensorAdamW(each)]));
    this.ofTokens = new RowAdamW(encoder.tokens);
  }

  /** The caller disposes of the tensors. */
  gradients(batch: Member[]) {
    const sequences = batch.map(({ sequence }) => sequence);
    const lookup = this.encoder.lookUp(sequences);
    const tensors = tf.tidy(() => {
      const inputs = this.encoder.inputs(lookup);
      const lossOf = () => pairLoss(this.encoder.read(inputs, sequences), batch, this.loss);
      const { value, grads } = tf.valueAndGrads(lossOf)(Object.values(inputs));
      const slopes: Weights = Object.fromEntries(Object.keys(inputs).map((name, index) => [name, grads[index]!]));
      return { loss: value, slopes };
    });
    return { lookup, ...tensors };
  }

  /** Gives the loss before the step. `pace` scales the learning rate. */
  async step(batch: Member[], pace: number): Promise<number> {
    const { lookup, loss, slopes } = this.gradients(batch);
    const rate = pace * this.encoder.preset.learningRate;
    const step = ++this.steps;
    try {
      for (const [name, optimiser] of this.ofWeights) optimiser.update(slopes[name]!, step, rate);
      this.ofTokens.update(lookup, await slopes.tokens!.data<"float32">(), step, rate);
      return (await loss.data())[0]!;
    } finally {
      tf.dispose([loss, slopes]);
    }
  }

  dispose(): void {
    for (const optimiser of this.ofWeights.values()) optimiser.dispose();
  }
}
