import { setImmediate } from "node:timers/promises";
import type { Evidence } from "../../operators/relations/evidence/features.js";
import { continueTraining } from "../../operators/relations/kinds/continue-training.js";
import type { KindExample } from "../../operators/relations/kinds/examples.js";
import type { BaseModel } from "../../operators/relations/paper/base-model.js";
import { embed } from "../../operators/relations/paper/embed.js";
import { Encoder, keptShape } from "../../operators/relations/paper/encoder.js";
import type { Example } from "../../operators/relations/paper/example.js";
import { trainingBytes } from "../../operators/relations/paper/memory.js";
import { train } from "../../operators/relations/paper/train.js";
import type { TrainingOptions } from "../../operators/relations/training/run-steps.js";
import type { ChosenBackend, Trained, Trainer } from "../../operators/relations/training/trainer.js";
import { InputError } from "../../schemas/errors.js";
import { type Backend, startBackend } from "./backends.js";
import { CheckpointFolder } from "./checkpoints.js";
import { loadPretrained, pretrainedShape } from "./pretrained.js";
import { shippedModel } from "./shipped-model.js";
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

  async prepare(): Promise<ChosenBackend> {
    const { name, memoryBytes, passedOver } = await (this.backend ??= startBackend(this.setup));
    const { preset, encoderCache } = this.setup;
    if (!preset) return { backend: name, passedOver };
    const needed = trainingBytes(keptShape(await pretrainedShape(preset.checkpoint, encoderCache), preset), preset);
    if (needed <= memoryBytes) return { backend: name, passedOver };
    throw new InputError(
      `training ${preset.checkpoint} needs about ${gigabytes(needed)}, and the ${name} backend has ${gigabytes(memoryBytes)}. ` +
        "Choose another --backend or fewer --encoder-layers.",
    );
  }

  async fitKinds(labelled: KindExample[], unlabelled: Evidence[]): Promise<Trained> {
    await this.prepare();
    const { weights, report } = await continueTraining(
      shippedModel(),
      labelled,
      unlabelled,
      this.options(labelled.length),
    );
    return { ...report, checkpoint: this.checkpoints.saveKinds(weights) };
  }

  async train(from: string | null, examples: Example[]): Promise<Trained> {
    const encoder = await this.open(from);
    try {
      const report = await train(encoder, examples, this.options(examples.length));
      return { ...report, checkpoint: this.checkpoints.savePaper(await encoder.save()) };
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

  private options(seed: number): TrainingOptions {
    const afterStep = async (steps: number, totalSteps: number) => {
      this.onStep(steps, totalSteps);
      await setImmediate();
    };
    return { loss: this.setup.loss, seed, budgetMs: 1000 * this.setup.roundSeconds, now: Date.now, afterStep };
  }

  private async open(checkpoint: string | null): Promise<Encoder> {
    const preset = this.setup.preset!;
    await this.prepare();
    this.base ??= await loadPretrained(preset.checkpoint, this.setup.encoderCache);
    return new Encoder(this.base, preset, checkpoint === null ? undefined : this.checkpoints.loadPaper(checkpoint));
  }
}
