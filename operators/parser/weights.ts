import { InputError } from "../../schemas/errors.js";
import { interned } from "../interned.js";
import { roundUp, rowsOf, type Matrix, type Workspace } from "./workspace.js";

const FORMAT = 1;

/** The network's sizes. Widths are multiples of 16. */
export interface Shape {
  /** Of a word's pretrained vector. */
  vectorWidth: number;
  /** Of the table of hashed spelling features. */
  featureRows: number;
  featureWidth: number;
  layers: number;
  /** Of one direction of one layer. */
  stateWidth: number;
  pairWidth: number;
  matchWidth: number;
  /** Arcs longer than this share one distance vector. */
  reach: number;
}

/** The lemmas that spelling rules would get wrong, keyed by a Penn Treebank tag, a space and a `lemmaForm`. */
export type LemmaExceptions = Record<string, string>;

export interface Description {
  shape: Shape;
  /** The words that have a pretrained vector. */
  vocabulary: string[];
  /** Each class of word, as its universal tag and its Penn Treebank tag. */
  tags: [string, string][];
  /** The first is `root`. */
  relations: string[];
  lemmas: LemmaExceptions;
}

/** In `input`, `output` and `relation`, the last row is the bias. */
export interface Weights {
  vectors: Matrix;
  features: Matrix;
  layers: { input: Matrix; recurrent: Matrix[] }[];
  /** Its columns: the word as a dependent, the word as a head, whether it is a person, and its tags. */
  output: Matrix;
  distances: Matrix;
  arc: Matrix;
  relation: Matrix;
}

export interface Model extends Description {
  weights: Weights;
}

export const personColumn = (shape: Shape): number => 2 * (shape.pairWidth + shape.matchWidth);

export function zeroWeights(space: Workspace, { shape, vocabulary, tags, relations }: Description): Weights {
  const { stateWidth, pairWidth } = shape;
  const layer = (_: unknown, depth: number) => ({
    input: space.zeros((depth === 0 ? shape.vectorWidth + shape.featureWidth : 2 * stateWidth) + 1, 6 * stateWidth),
    recurrent: [space.zeros(stateWidth, 3 * stateWidth), space.zeros(stateWidth, 3 * stateWidth)],
  });
  return {
    vectors: space.zeros(vocabulary.length, shape.vectorWidth),
    features: space.zeros(shape.featureRows, shape.featureWidth),
    layers: Array.from({ length: shape.layers }, layer),
    output: space.zeros(2 * stateWidth + 1, roundUp(personColumn(shape) + 1 + tags.length, 16)),
    distances: space.zeros(2 * shape.reach + 1, pairWidth),
    arc: space.zeros(1, pairWidth),
    relation: space.zeros(pairWidth + 1, roundUp(relations.length, 16)),
  };
}

/** Every matrix but the two tables of words. */
export const networkMatrices = ({ layers, output, distances, arc, relation }: Weights): Matrix[] => [
  ...layers.flatMap(({ input, recurrent }) => [input, ...recurrent]),
  output,
  distances,
  arc,
  relation,
];

/** The runs of weights that share a scale, with the largest integer of each. The tables need few, and gzip well. */
function scaledRuns(weights: Weights): { run: Matrix; levels: number }[] {
  const rows = (matrix: Matrix) => Array.from({ length: matrix.rows }, (_, row) => rowsOf(matrix, row, 1));
  return [
    { run: weights.vectors, levels: 31 },
    { run: weights.features, levels: 63 },
    ...networkMatrices(weights)
      .flatMap(rows)
      .map((run) => ({ run, levels: 127 })),
  ];
}

/** A line of JSON, then a byte for each weight. */
export function encodeModel(space: Workspace, { weights, ...description }: Model): Uint8Array {
  const runs = scaledRuns(weights).map(({ run, levels }) => {
    const values = space.values(run);
    const scale = Math.fround(values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9) / levels);
    return { scale, bytes: new Uint8Array(values.map((value) => Math.round(value / scale))) };
  });
  const header = JSON.stringify({ format: FORMAT, scales: runs.map(({ scale }) => scale), ...description });
  return Buffer.concat([Buffer.from(`${header}\n`), ...runs.map(({ bytes }) => bytes)]);
}

export function decodeModel(space: Workspace, bytes: Uint8Array): Model {
  let next = bytes.indexOf(10) + 1;
  const header: Description & { format: number; scales: number[] } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(0, next)),
  );
  const { format, scales, ...description } = header;
  if (format !== FORMAT)
    throw new InputError(`the parser's weights have format ${format}; this version reads ${FORMAT}`);
  const weights = zeroWeights(space, description);
  const integers = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  for (const [index, { run }] of scaledRuns(weights).entries()) {
    const values = space.values(run);
    const scale = scales[index]!;
    for (let at = 0; at < values.length; at++) values[at] = integers[next++]! * scale;
  }
  if (next !== bytes.length) throw new InputError("the parser's weights are damaged; install dramatis again");
  return { ...description, relations: description.relations.map(interned), weights };
}
