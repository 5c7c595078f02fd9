import { INVERSE_KIND, type KindName, KINDS } from "../../../schemas/kinds.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { ONCE } from "./features.js";

/** What counting needs of a model. */
export interface FeatureReader {
  idOf(feature: string): number | undefined;
  /** Adds to `scores`, by the order of `KINDS`, how far the feature speaks for each kind. */
  addLeanings(id: number, scores: Float32Array): void;
}

/** The passage of one document that speaks most for a kind, which is what the first of the couple is to the second. */
export interface Quote {
  kind: KindName;
  score: number;
  stated: boolean;
  /** A sentence, or a turn and its answer, each with its speaker's key. */
  lines: Array<{ speaker: string | null; text: string }>;
}

export interface TellingExchange {
  line: string;
  reply: string;
  /** How far it speaks for any kind. */
  score: number;
}

/** A passage that leans less than this says nothing. */
const MIN_QUOTE_SCORE = 0.15;

/** The features of one passage, which are counted for one couple or for several. */
export class PassageFeatures {
  readonly ids = new Set<number>();
  private scores: Float32Array | undefined;

  constructor(
    private readonly reader: FeatureReader,
    features: Iterable<string>,
  ) {
    for (const feature of features) {
      const id = reader.idOf(feature);
      if (id !== undefined) this.ids.add(id);
    }
  }

  /** By the order of `KINDS`. A long passage gains nothing by its length. */
  get leanings(): Float32Array {
    if (this.scores) return this.scores;
    const scores = (this.scores = new Float32Array(KINDS.length));
    for (const id of this.ids) this.reader.addLeanings(id, scores);
    const scale = Math.sqrt(1 + this.ids.size / 20);
    for (let kind = 0; kind < scores.length; kind++) scores[kind]! /= scale;
    return scores;
  }

  get strongestLeaning(): number {
    return this.leanings.reduce((most, score) => Math.max(most, score));
  }
}

/** Collects what one document holds of two characters. `first` has the lesser key. */
export class CoupleTally {
  readonly slots = new Map<number, number>();
  /** By who speaks first. */
  readonly bigrams: [number, number] = [0, 0];
  /** The numbers of the sentences in which one acts on or is tied to the other. */
  readonly interactions = new Set<number>();
  /** How firmly the document says that the first is each kind to the second. */
  readonly ties: Partial<Record<KindName, number>> = {};
  /** How often each calls the other "Mom" or "Dad". */
  readonly parentCalls: [number, number] = [0, 0];
  readonly quotes = new Map<KindName, Quote>();
  readonly exchanges: [TellingExchange | null, TellingExchange | null] = [null, null];
  /** Sentences that pair them, spoken to someone else. */
  hearsay = 0;
  /** How often either speaks as a married person. */
  weddedTalk = 0;
  /** Signs of romance, which tell on the other couples of these two as well. */
  romance = 0;
  /** Scenes in which no one else speaks. */
  scenesAlone = 0;
  readonly scenes = new Set<number>();
  /** By who speaks them. */
  readonly words: [number, number] = [0, 0];
  private readonly statements = new Set<string>();

  constructor(
    readonly first: SeriesCharacter,
    readonly second: SeriesCharacter,
  ) {}

  sideOf({ name }: SeriesCharacter): 0 | 1 {
    return name === this.first.name ? 0 : 1;
  }

  count({ ids }: PassageFeatures, side: number, count = ONCE): void {
    for (const id of ids) this.slots.set(2 * id + side, (this.slots.get(2 * id + side) ?? 0) + count);
  }

  /** Keeps the passage for each kind that it speaks for more than any so far. */
  offer({ leanings }: PassageFeatures, side: number, linesOf: () => Quote["lines"], merit = 1): void {
    leanings.forEach((score, index) => {
      if (score >= MIN_QUOTE_SCORE) this.quote(KINDS[index]!, side, merit * score, false, linesOf);
    });
  }

  /** `kind` is what the one at `side` is to the other. */
  quote(kind: KindName, side: number, score: number, stated: boolean, linesOf: () => Quote["lines"]): void {
    const ofFirst = side === 0 ? kind : INVERSE_KIND[kind];
    if (score > (this.quotes.get(ofFirst)?.score ?? 0))
      this.quotes.set(ofFirst, { kind: ofFirst, score, stated, lines: linesOf() });
  }

  /** "We are twins" is a link in each direction, and counts once. */
  tie(kind: KindName, side: number, strength: number, sentences: readonly number[]): void {
    const ofFirst = side === 0 ? kind : INVERSE_KIND[kind];
    for (const sentence of sentences) {
      if (this.statements.has(ofFirst + sentence)) continue;
      this.statements.add(ofFirst + sentence);
      this.ties[ofFirst] = (this.ties[ofFirst] ?? 0) + strength;
    }
  }
}

/** The couples of one document. */
export class CoupleTallies {
  readonly all: CoupleTally[] = [];
  /** How many of the document's turns have each cue. */
  readonly cues = new Map<string, number>();
  private readonly byNames = new Map<string, Map<string, CoupleTally>>();

  constructor(private readonly reader: FeatureReader) {}

  /** Undefined unless they are two different characters. */
  of(one: SeriesCharacter | undefined, other: SeriesCharacter | undefined): CoupleTally | undefined {
    if (!one || !other || one.name === other.name) return undefined;
    const [first, second] = one.name < other.name ? [one, other] : [other, one];
    const ofFirst = this.byNames.get(first.name) ?? new Map<string, CoupleTally>();
    if (!ofFirst.has(second.name)) {
      this.byNames.set(first.name, ofFirst.set(second.name, new CoupleTally(first, second)));
      this.all.push(ofFirst.get(second.name)!);
    }
    return ofFirst.get(second.name);
  }

  passage(features: Iterable<string>): PassageFeatures {
    return new PassageFeatures(this.reader, features);
  }
}
