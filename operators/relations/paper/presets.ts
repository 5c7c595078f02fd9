export interface Preset {
  /** A Hugging Face name or a folder. */
  checkpoint: string;
  /** The most layers to keep, from the bottom. */
  layers: number;
  learningRate: number;
  batchSize: number;
  passes: number;
  /** How often a name is left in its speaker slot in training. */
  nameRate: number;
}

export const PAPER: Preset = {
  checkpoint: "distilbert/distilbert-base-uncased",
  layers: 48,
  learningRate: 3e-5,
  batchSize: 32,
  passes: 5,
  nameRate: 0.3,
};
