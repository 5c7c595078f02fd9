import type { Role } from "../../../schemas/records.js";

export const ROLES = ["agent", "patient", "attribute"] as const satisfies Role[];

export const MODEL_NAMES = ["regression", "dirichlet"] as const;

export const personaLimits = {
  personas: 250,
  topics: 250,
  /** Words that arrive once the vocabulary is this large are passed over. */
  words: 500_000,
  /** An appearance with more is thinned evenly. */
  tuplesPerAppearance: 2000,
};

export interface Shape {
  model: (typeof MODEL_NAMES)[number];
  personas: number;
  topics: number;
}

export const DEFAULT_SHAPE: Shape = { model: "regression", personas: 50, topics: 50 };

export const shapeOf = (requested: Partial<Shape>, otherwise = DEFAULT_SHAPE): Shape => ({
  model: requested.model ?? otherwise.model,
  personas: requested.personas ?? otherwise.personas,
  topics: requested.topics ?? otherwise.topics,
});

/** The Dirichlet priors: α on a document's personas, γ on a topic's words, and ν on a persona's topics in each role. */
export interface Priors {
  alpha: number;
  gamma: number;
  nu: number[];
}

/** The kernel's tables, laid out as `strides` says. */
export interface Tables {
  words: Float32Array;
  personas: Float32Array;
  features: Float32Array;
}

/** What profiles are ranked from: for each name, such as `agent:kill` or `genre:western`, a row of its uses by each persona. */
export interface Usage {
  names: string[];
  counts: Float32Array;
}

/** A character whose persona an editor set, from which the model learns of others like them. */
export interface CorrectedCharacter {
  scope: string;
  character: string;
  persona: number;
  vector: number[];
}

/** All that is learned. The names are those of the tables' rows; a free row's is empty. */
export interface PersonaModel {
  shape: Shape;
  priors: Priors;
  words: string[];
  features: string[];
  tables: Tables;
  usage: Usage;
  corrected?: CorrectedCharacter[];
  /** A starter's: by id, which of the encoder's named personas each is. The others are spare. */
  personaNames?: Array<string | null>;
}

const wholeVectors = (lanes: number) => 4 * Math.ceil(lanes / 4);

/** Row lengths and places, in floats. `kernel/counts.ts` and `kernel/prior.ts` say what the rows hold. */
export function strides({ personas, topics }: Shape) {
  const personaLanes = wholeVectors(personas);
  const topicLanes = wholeVectors(topics);
  return {
    personaLanes,
    topicLanes,
    word: topicLanes + 4,
    role: personaLanes * topicLanes,
    feature: 2 * personaLanes + 4,
    featureUses: 2 * personaLanes,
    anchorUses: 2 * personaLanes + 1,
  };
}

export type Strides = ReturnType<typeof strides>;

/** n[r,p,·]: a view of one persona's topic counts in one role. */
export function topicCounts({ shape, tables }: Pick<PersonaModel, "shape" | "tables">, role: number, persona: number) {
  const stride = strides(shape);
  const start = role * stride.role + persona * stride.topicLanes;
  return tables.personas.subarray(start, start + shape.topics);
}

/** The first columns of some rows of a table. A row of −1 is all zeros. */
export function columnsOf(table: ArrayLike<number>, stride: number, count: number, rows: number[]): Float32Array[] {
  return Array.from({ length: count }, (_, column) => {
    const values = new Float32Array(rows.length);
    for (let at = 0; at < rows.length; at++) if (rows[at]! >= 0) values[at] = table[rows[at]! * stride + column]!;
    return values;
  });
}

export function total(counts: Float32Array): number {
  let sum = 0;
  for (let cell = 0; cell < counts.length; cell++) sum += counts[cell]!;
  return sum;
}
