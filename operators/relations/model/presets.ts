export const LOSSES = ["inverse", "em"] as const;

export type Loss = (typeof LOSSES)[number];

export interface Preset {
  /** A Hugging Face name or a folder. Null means hashed words and random weights. */
  checkpoint: string | null;
  /** The most layers to keep, from the bottom. With none, the head reads the token embeddings alone. */
  layers: number;
  /** Whether to read the markers out through `AnchorHead`. Without it, the vector is the paper's. */
  anchored: boolean;
  /** For the transformer's weights. */
  learningRate: number;
  batchSize: number;
  passes: number;
  /** A small archive gets more passes, to take this many steps. With fewer, all of its pairs would look alike. */
  minSteps: number;
  /** How often a name is left in its speaker slot in training. */
  nameRate: number;
  /** A round's time budget, unless one is set. */
  roundSeconds: number;
}

const anchored = { anchored: true, batchSize: 128, passes: 3, minSteps: 192, nameRate: 0 };

export const PRESETS = {
  minilm: {
    ...anchored,
    checkpoint: "sentence-transformers/all-MiniLM-L6-v2",
    layers: 0,
    learningRate: 1e-4,
    roundSeconds: 600,
  },
  tiny: { ...anchored, checkpoint: null, layers: 1, learningRate: 1e-3, roundSeconds: 90 },
  paper: {
    checkpoint: "distilbert/distilbert-base-uncased",
    layers: 48,
    anchored: false,
    learningRate: 3e-5,
    batchSize: 32,
    passes: 5,
    minSteps: 0,
    nameRate: 0.3,
    roundSeconds: 6 * 3600,
  },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;
