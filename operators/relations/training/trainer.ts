import type { KindExample } from "../kinds/examples.js";
import type { KindWeights } from "../kinds/weights.js";
import type { Example } from "../paper/example.js";

export interface TrainingReport {
  steps: number;
  /** The mean over the last tenth of the steps. */
  loss: number;
  seconds: number;
}

export interface RoundReport extends TrainingReport {
  /** On what was held out. Higher is better, and null means that too little was. */
  score: number | null;
  formerScore: number | null;
  promoted: boolean;
}

export type Trained = TrainingReport & { checkpoint: string };

export interface ChosenBackend {
  backend: string;
  /** Why each backend that was preferred to it could not be used. */
  passedOver: string[];
}

/** Every call names its checkpoint, so a trainer that has crashed and started again has lost nothing. */
export interface Trainer {
  /** Rejects with an `InputError` if the settings cannot work on this machine. */
  prepare(): Promise<ChosenBackend>;
  /** Continues from the shipped weights, and saves a new checkpoint. `unlabelled` are to keep the kinds that they have. */
  fitKinds(labelled: KindExample[], unlabelled: Array<KindExample["evidence"]>): Promise<Trained>;
  /** Trains the paper's encoder from a checkpoint, or else from its base model. `embed` is still answered meanwhile. */
  train(from: string | null, examples: Example[]): Promise<Trained>;
  /** The paper's unit vector for each example. */
  embed(checkpoint: string, examples: Example[]): Promise<Float32Array[]>;
}

/** What a model was trained on: corrected kinds by couple, or for the paper's encoder, revisions by document. */
export type Learnt = Map<string, string>;

/** How things stood at the end of the last round, whether or not it was promoted. */
export interface History {
  learnt: Learnt;
  /** The archive's evidence, as a number of bigrams. */
  evidence: number;
  lastRoundAt: number;
}

export interface Checkpoints {
  /** The name of the model that no round has changed. It differs with the shipped weights and the settings. */
  readonly initial: string;
  /** Null if the checkpoint is missing, damaged or from other settings. */
  recall(checkpoint: string): History | null;
  remember(checkpoint: string, history: History): void;
  loadKinds(checkpoint: string): KindWeights;
  /** Deletes all but these. */
  prune(kept: readonly string[]): void;
}
