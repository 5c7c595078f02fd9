// Evidence is kept as sums, so that any run of documents is pooled by adding theirs.

import { dot } from "../../numbers.js";

export interface Sum {
  size: number;
  vector: Float32Array;
}

/** What one or more documents say of a character. */
export interface Evidence {
  /** From scripts. Its size is in words. */
  speech?: Sum;
  /** From summaries. Its size is in tuples. */
  plot?: Sum;
  /** From the summaries' metadata. Its size is in documents. */
  context?: Sum;
  /** From the sampler: each persona's log probability. Its size is in documents. */
  topics?: Sum;
}

/** What one or more scripts say of their whole cast. */
export interface CastEvidence {
  speech?: Sum;
  tone?: Sum;
}

/** In words: a character or a cast that says this much is taken halfway from the average to how it speaks. */
const SPEECH_PRIOR = 1500;
const CAST_PRIOR = 2000;
/** In tuples. A plot's evidence grows with their square root at first, and then levels off. */
const PLOT_PRIOR = 3;
const PLOT_PLATEAU = 100;
const SATURATION = 1;

export function addScaled(target: Float32Array, source: Float32Array, factor: number): void {
  for (let index = 0; index < target.length; index++) target[index]! += factor * source[index]!;
}

export function scaled(source: Float32Array, factor: number): Float32Array {
  const result = new Float32Array(source.length);
  addScaled(result, source, factor);
  return result;
}

/** Neither is changed. A sign of −1 takes the second from the first. */
export function pooled<Sums extends Evidence | CastEvidence>(one: Sums, other: Sums, sign = 1): Sums {
  // Keys added to a spread would give each result a hidden class of its own.
  const result = Object.assign({}, one);
  for (const source in other) {
    const [own, { size, vector }] = [one[source] as Sum | undefined, other[source] as Sum];
    const sum = own?.vector.slice() ?? new Float32Array(vector.length);
    addScaled(sum, vector, sign);
    (result[source] as Sum) = { size: (own?.size ?? 0) + sign * size, vector: sum };
  }
  return result;
}

/** A term's second use says less than its first, and far less if the term is rare. */
export const dampedCount = (count: number, expected: number): number =>
  Math.sqrt(expected + count) - Math.sqrt(expected);

/** The factors by which a character's sum, their cast's and its tone enter an embedding. */
export function speechFactors(words: number, castWords: number) {
  const own = 1 / (words + SPEECH_PRIOR);
  const tone = 1 / (castWords + CAST_PRIOR);
  return { own, cast: -words * own * tone, tone };
}

export const plotFactor = (tuples: number): number =>
  1 / Math.sqrt((tuples + PLOT_PRIOR) * (1 + tuples / PLOT_PLATEAU));

/** From 0, for nothing, towards 1. */
const speechStrength = ({ speech }: Evidence): number => (speech ? speech.size / (speech.size + SPEECH_PRIOR) : 0);
const plotStrength = ({ plot }: Evidence): number => (plot ? plot.size / (plot.size + 5 * PLOT_PRIOR) : 0);

/** The best estimate of a character's ratings and persona, each less its mean. */
export function embeddingOf(evidence: Evidence, cast: CastEvidence, width: number): Float32Array {
  const { speech, plot, context } = evidence;
  const embedding = new Float32Array(width);
  // A script and its summary say much the same, so their estimates do not simply add.
  const share = 1 / Math.sqrt(1 + speechStrength(evidence) * plotStrength(evidence));
  if (speech && cast.speech && cast.tone) {
    const factors = speechFactors(speech.size, cast.speech.size);
    addScaled(embedding, speech.vector, share * factors.own);
    addScaled(embedding, cast.speech.vector, share * factors.cast);
    addScaled(embedding, cast.tone.vector, share * factors.tone);
  }
  if (plot?.size) addScaled(embedding, plot.vector, share * plotFactor(plot.size));
  if (context?.size) addScaled(embedding, context.vector, share / context.size);
  return embedding;
}

/** A long part gives a long embedding, but no amount of evidence makes one of forty overlapping personas certain. */
export const saturated = (embedding: Float32Array): Float32Array =>
  scaled(embedding, 1 / Math.sqrt(1 + dot(embedding, embedding) / SATURATION));
