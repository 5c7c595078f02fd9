import type { RelationEmbedding } from "../../../schemas/records.js";
import type { StateStore } from "../../stream/state-store.js";
import type { KindModel } from "../kinds/kind-model.js";
import type { Checkpoints, Learnt, RoundReport, Trainer } from "./trainer.js";

export const ENCODERS = ["kinds", "paper"] as const;

export type EncoderName = (typeof ENCODERS)[number];

export const LOSSES = ["inverse", "em"] as const;

export type Loss = (typeof LOSSES)[number];

/** What a checkpoint reads couples with. */
export interface OpenModel {
  kinds: KindModel;
  /** Puts vectors of its own in the records' place. */
  embed?(records: RelationEmbedding[]): Promise<void>;
  /** For a model that is slow to embed. */
  recordsPerTurn?: number;
}

export interface EndedRound {
  /** The one to use from now on, which is the former one unless the round's was promoted. */
  checkpoint: string;
  learnt: Learnt;
  /** Null if there was nothing to learn from. */
  report: RoundReport | null;
}

/** What differs between the encoders. */
export interface RelationEncoder {
  open(checkpoint: string): OpenModel;
  /** Told of the couples that input has changed. */
  noteChanged(couples: readonly string[]): void;
  /** How the editors' corrections stand to those that a model has learnt. */
  compareCorrections(learnt: Learnt): "same" | "added" | "withdrawn";
  runRound(checkpoint: string, learnt: Learnt): Promise<EndedRound>;
}

export interface EncoderPorts {
  store: StateStore;
  shipped: KindModel;
  trainer: Trainer;
  checkpoints: Checkpoints;
}
