import { keyOf } from "../../../schemas/keys.js";
import type { Exchange, Pair } from "../../../schemas/records.js";

/** Stands where a name was. It is a private-use character, so no script means anything by it. */
export const BLANK = "\ue000";

/** A bigram as the encoder sees it, with `BLANK` for the names in its lines. */
export type Example = Exchange;

export const pairKey = ({ series, subject, object }: Pair): string => keyOf(series, subject, object);

export const inverseKey = ({ series, subject, object }: Pair): string => keyOf(series, object, subject);

/** The same for (A, B) and (B, A). */
export const coupleKey = (pair: Pair): string => (pair.subject < pair.object ? pairKey(pair) : inverseKey(pair));

export type PairCount = Pair & { count: number };

export interface Lesson {
  /** The checkpoint to continue from. Null starts from the preset's own weights. */
  from: string | null;
  /** In the order of their scripts, at least within each couple. */
  examples: Example[];
  /** Over the whole archive, of which the examples may be a small part. */
  pairs: PairCount[];
}

export interface TrainingReport {
  steps: number;
  /** The mean over the last tenth of the steps. */
  loss: number;
  seconds: number;
}

/** Every call names its checkpoint, so a trainer that has crashed and started again has lost nothing. */
export interface Trainer {
  /** Gives the name of the backend. Rejects with an `InputError` if the settings cannot work on this machine. */
  prepare(): Promise<string>;
  /** Saves a new checkpoint. `embed` is still answered meanwhile. */
  train(lesson: Lesson): Promise<TrainingReport & { checkpoint: string }>;
  /** A unit vector for each example. */
  embed(checkpoint: string, examples: Example[]): Promise<Float32Array[]>;
}

/** What the rounds up to a checkpoint were given, as revisions by document. */
export interface History {
  learnt: Map<string, string>;
  /** Also those that were held out, or offered to a round that was not promoted. */
  seen: Map<string, string>;
  lastRoundAt: number;
}

export interface Checkpoints {
  /** Null if the checkpoint is missing, damaged or from other settings. */
  recall(checkpoint: string): History | null;
  remember(checkpoint: string, history: History): void;
  /** Deletes all but these. */
  prune(kept: readonly string[]): void;
}
