import { dot } from "../../numbers.js";
import type { PersonaShare } from "../../../schemas/records.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import { type CastEvidence, type Evidence, saturated, type Sum } from "../encoder/evidence.js";
import type { CorrectedCharacter, PersonaModel } from "../sampler/model.js";

/** What the sampler's posterior counts for beside the encoder, which has read the same tuples. */
const TOPIC_WEIGHT = { summary: 0.03, script: 0.05 };
/** Documents repeat each other, so any number of them counts for no more than this many. */
const MOST_DOCUMENTS = 2;
/** Genres describe the work, and at full weight they make a Romantic of anyone in a romance. */
const CONTEXT_WEIGHT = 0.9;
const LEAST_PROBABILITY = 1e-3;
/** In nats, for someone just like a character whose persona an editor set. It falls to none at this cosine. */
const CORRECTION_ODDS = 3;
const CORRECTION_REACH = 0.6;

export function softmax(logOdds: ArrayLike<number>): Float64Array {
  const shares = new Float64Array(logOdds);
  let [greatest, sum] = [-Infinity, 0];
  for (const value of shares) greatest = Math.max(greatest, value);
  for (let persona = 0; persona < shares.length; persona++)
    sum += shares[persona] = Math.exp(shares[persona]! - greatest);
  for (let persona = 0; persona < shares.length; persona++) shares[persona]! /= sum;
  return shares;
}

/** Weighs all of a character's evidence. Without a starter, personas have no names and only the sampler knows them. */
export class PersonaClassifier {
  /** Of someone about whom nothing is known. */
  readonly prior: Float64Array;
  private readonly named: Array<{ bias: number; weights: Float32Array } | undefined> | undefined;
  private readonly correctedVectors: Float32Array[];

  constructor(
    readonly encoder: CharacterEncoder,
    readonly personas: number,
    private readonly starter: Pick<PersonaModel, "personaNames"> | undefined,
    readonly corrected: readonly CorrectedCharacter[] = [],
  ) {
    this.named = starter?.personaNames?.map((name) => encoder.personas.get(name ?? ""));
    this.correctedVectors = corrected.map(({ vector }) => Float32Array.from(vector));
    this.prior = softmax(this.namedOdds(new Float32Array(encoder.width)));
  }

  get hasNames(): boolean {
    return this.named !== undefined;
  }

  /** A correction is not evidence about its own character, so that undoing it restores the model's answer at once. */
  without(scope: string, character: string): PersonaClassifier {
    const others = this.corrected.filter((each) => each.scope !== scope || each.character !== character);
    if (others.length === this.corrected.length) return this;
    return new PersonaClassifier(this.encoder, this.personas, this.starter, others);
  }

  /** The sampler's posterior, given that the persona is not one of the ids that a starter leaves unused. */
  withoutSpares(probabilities: Float32Array): Float64Array {
    return softmax(
      this.prior.map((prior, persona) => (prior > 0 ? Math.log(probabilities[persona]! + 1e-30) : -Infinity)),
    );
  }

  /** The sampler's shares for one document, as evidence. */
  topicsOf(shares: readonly PersonaShare[], kind: keyof typeof TOPIC_WEIGHT): Sum {
    const weight = this.named ? TOPIC_WEIGHT[kind] : 1;
    const rest = shares.reduce((left, { probability }) => left - probability, 1);
    const unlisted = Math.max(LEAST_PROBABILITY, rest / this.personas);
    const vector = new Float32Array(this.personas).fill(weight * Math.log(unlisted));
    for (const { persona, probability } of shares) vector[persona] = weight * Math.log(probability);
    return { size: 1, vector };
  }

  /** By speech, plots, metadata and corrections: all but the sampler's topics. */
  logOdds(evidence: Evidence, cast: CastEvidence): Float64Array {
    const { context } = evidence;
    const weighted = context ? { ...evidence, context: { ...context, size: context.size / CONTEXT_WEIGHT } } : evidence;
    const embedding = this.encoder.embed(weighted, cast);
    const odds = this.namedOdds(saturated(embedding));
    if (this.corrected.length === 0) return odds;
    const own = Float32Array.from(this.encoder.vector(embedding));
    const nearness = new Float64Array(this.personas);
    for (const [index, { persona }] of this.corrected.entries()) {
      const vector = this.correctedVectors[index]!;
      nearness[persona] = Math.max(nearness[persona]!, (dot(own, vector) - CORRECTION_REACH) / (1 - CORRECTION_REACH));
    }
    return odds.map((value, persona) => value + CORRECTION_ODDS * nearness[persona]!);
  }

  posterior(evidence: Evidence, cast: CastEvidence): Float64Array {
    const odds = this.logOdds(evidence, cast);
    const { topics } = evidence;
    if (!topics?.size) return softmax(odds);
    const factor = Math.min(Math.sqrt(topics.size), MOST_DOCUMENTS) / topics.size;
    for (let persona = 0; persona < odds.length; persona++) odds[persona]! += factor * topics.vector[persona]!;
    return softmax(odds);
  }

  private namedOdds(embedding: Float32Array): Float64Array {
    const odds = new Float64Array(this.personas);
    this.named?.forEach(
      (named, persona) => (odds[persona] = named ? named.bias + dot(embedding, named.weights) : -Infinity),
    );
    return odds;
  }
}
