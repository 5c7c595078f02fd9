import { hashOf } from "./hash.js";
import type { Model } from "./weights.js";
import { columnsOf, type Matrix, type Workspace } from "./workspace.js";

/** What the network is told of one spelling. */
export interface Spelling {
  /** The row of its pretrained vector, or -1. */
  vector: number;
  /** Rows of the feature table, which are summed. */
  features: number[];
}

const SHORTEST_STEM = 4;
const LONGEST_ENDING = 3;

/** Lower case, with plain quotation marks and dashes and no accents. */
export function plainForm(text: string): string {
  const lower = text.toLowerCase();
  if (/^[ -_a-z]*$/.test(lower)) return lower;
  return lower
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replace(/[“”„«»]|``/g, '"')
    .replace(/[‘’`]/g, "'")
    .replace(/[—―]/g, "--")
    .replace(/[‐–]/g, "-");
}

/** "McCoy" is `XxXxx`, and "1990s" is `ddx`. */
function outline(text: string): string {
  // Most new words are plain ones.
  if (/^[A-Za-z][a-z]{2,}$/.test(text)) return text < "a" ? "Xxx" : "xx";
  return text
    .replace(/[\p{Ll}\p{Lo}\p{M}]/gu, "x")
    .replace(/\p{Lu}/gu, "X")
    .replace(/\d/g, "d")
    .replace(/(.)\1{2,}/g, "$1$1")
    .slice(0, 6);
}

/** Turns any word, seen in training or not, into a row of the network's input. */
export class Lexicon {
  readonly vocabulary: ReadonlyMap<string, number>;

  constructor(
    private readonly space: Workspace,
    private readonly model: Model,
  ) {
    this.vocabulary = new Map(model.vocabulary.map((word, row) => [word, row]));
  }

  /** Training passes an empty vocabulary now and then, to prepare the network for words that it has never seen. */
  spell(text: string, vocabulary = this.vocabulary): Spelling {
    const form = plainForm(text);
    const known = vocabulary.get(form);
    const vector = known ?? stemOf(form, vocabulary);
    const identity = known !== undefined || form.length <= 3 ? form : vector < 0 ? " unknown" : " stem";
    const endings = [form.slice(-1), form.slice(-2), form.slice(-3), form.slice(-4)];
    const traits = [identity, outline(text), form.slice(0, 2), ...endings];
    return { vector, features: traits.map((trait, kind) => hashOf(trait, kind) % this.model.shape.featureRows) };
  }

  /** A row for each spelling: its pretrained vector, then the sum of its features. */
  embed(spellings: readonly Spelling[]): Matrix {
    const { space } = this;
    const { vectors, features } = this.model.weights;
    const inputs = space.zeros(spellings.length, vectors.columns + features.columns);
    const featureRows: number[] = [];
    spellings.forEach((spelling, row) => {
      if (spelling.vector >= 0) space.copyRow(vectors, spelling.vector, inputs, row);
      featureRows.push(...spelling.features);
    });
    space.addRows(features, featureRows, columnsOf(inputs, vectors.columns, features.columns));
    return inputs;
  }
}

/** "kidnaps" borrows the vector of "kidnap", and "ex-wife" that of "wife". */
function stemOf(form: string, vocabulary: ReadonlyMap<string, number>): number {
  const word = form.replace(/-in-law$|\.$/, "").replace(/^.*-/, "");
  const shortest = Math.min(word.length, Math.max(SHORTEST_STEM, word.length - LONGEST_ENDING));
  for (let length = word.length; length >= shortest; length--) {
    const row = vocabulary.get(word.slice(0, length));
    if (row !== undefined) return row;
  }
  return -1;
}
