import { setImmediate } from "node:timers/promises";
import { type BaseModel, randomModel, type Shape } from "../../operators/relations/model/base-model.js";
import { embed } from "../../operators/relations/model/embed.js";
import { Encoder, keptShape } from "../../operators/relations/model/encoder.js";
import { trainingBytes } from "../../operators/relations/model/memory.js";
import { train } from "../../operators/relations/model/train.js";
import type { Example, Lesson, Trainer } from "../../operators/relations/training/trainer.js";
import { InputError } from "../../schemas/errors.js";
import { type Backend, startBackend } from "./backends.js";
import { CheckpointFolder } from "./checkpoints.js";
import { loadPretrained, pretrainedShape } from "./pretrained.js";
import type { TrainerSetup } from "./trainer-setup.js";

export type StepListener = (steps: number, totalSteps: number) => void;

const gigabytes = (bytes: number) => `${(bytes / 2 ** 30).toFixed(1)} GiB`;

/** A trainer in this process. It gives way to the event loop after every batch. */
export class LocalTrainer implements Trainer {
  private readonly checkpoints: CheckpointFolder;
  private backend?: Promise<Backend>;
  private base?: BaseModel;
  /** The checkpoint that was last embedded with. */
  private loaded?: { checkpoint: string; encoder: Encoder };
  private embedding: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly setup: TrainerSetup,
    private readonly onStep: StepListener = () => {},
  ) {
    this.checkpoints = new CheckpointFolder(setup);
  }

  async prepare(): Promise<string> {
    const { name, memoryBytes } = await (this.backend ??= startBackend(this.setup));
    const { preset } = this.setup;
    const needed = trainingBytes(keptShape(await this.baseShape(), preset), preset);
    if (needed <= memoryBytes) return name;
    throw new InputError(
      `training ${preset.checkpoint} needs about ${gigabytes(needed)}, and the ${name} backend has ${gigabytes(memoryBytes)}. ` +
        "Choose another --backend, a smaller --encoder or fewer --encoder-layers.",
    );
  }

  async train({ from, ...lesson }: Lesson) {
    const { loss, preset } = this.setup;
    const encoder = await this.open(from);
    const afterStep = async (steps: number, totalSteps: number) => {
      this.onStep(steps, totalSteps);
      await setImmediate();
    };
    try {
      const course = {
        loss,
        seed: lesson.examples.length,
        budgetMs: 1000 * preset.roundSeconds,
        now: Date.now,
        afterStep,
      };
      const report = await train(encoder, lesson, course);
      return { ...report, checkpoint: this.checkpoints.save(await encoder.save()) };
    } finally {
      encoder.dispose();
    }
  }

  /** Calls take turns, so that none loses its encoder to another's checkpoint. */
  embed(checkpoint: string, examples: Example[]): Promise<Float32Array[]> {
    const vectors = this.embedding.then(async () => {
      if (this.loaded?.checkpoint !== checkpoint) {
        const encoder = await this.open(checkpoint);
        this.loaded?.encoder.dispose();
        this.loaded = { checkpoint, encoder };
      }
      return embed(this.loaded.encoder, examples, setImmediate);
    });
    this.embedding = vectors.catch(() => {});
    return vectors;
  }

  private async baseShape(): Promise<Shape> {
    const { preset, encoderCache } = this.setup;
    if (preset.checkpoint === null) return randomModel().shape;
    return pretrainedShape(preset.checkpoint, encoderCache);
  }

  private async open(checkpoint: string | null): Promise<Encoder> {
    const { preset, encoderCache } = this.setup;
    await this.prepare();
    this.base ??= preset.checkpoint === null ? randomModel() : await loadPretrained(preset.checkpoint, encoderCache);
    return new Encoder(this.base, preset, checkpoint === null ? undefined : this.checkpoints.load(checkpoint));
  }
}
