import type { Counts } from "./counts.js";

/** A count of this much is one whole occurrence, so that half of one is a whole number too. */
export const ONCE = 2;

interface Channel {
  /** For each bigram of the couple, how many more occurrences it takes to mean as much: noise grows with the dialogue. */
  noise: number;
  /** The channel's values together are no longer than this, so that a wordy source cannot drown the others. */
  length: number;
  gain: number;
}

/** A feature is named `channel:what`. */
const CHANNELS = {
  /** Words, and pairs of words, that one says to the other. */
  says: { noise: 1 / 150, length: 3, gain: 0.6 },
  /** Forms of address, and phrases of one meaning. */
  cue: { noise: 1 / 60, length: 2.5, gain: 1 },
  /** What one does to or with the other. */
  does: { noise: 1 / 200, length: 2, gain: 0.7 },
  /** The words of narration that has both. */
  story: { noise: 0, length: 2, gain: 0.6 },
  /** What states their tie or that of their kin. It is hidden from a model that is learning to guess those ties. */
  tie: { noise: 1 / 1000, length: 4, gain: 1.5 },
  /** What they are called: "doctor", "young". A share of the couple's evidence. */
  is: { noise: 0, length: 1.5, gain: 0.6 },
  /** Gender, age and place in the cast. A share of the couple's evidence. */
  fact: { noise: 0, length: Infinity, gain: 0.6 },
} satisfies Record<string, Channel>;

export type ChannelName = keyof typeof CHANNELS;

const CHANNEL_NAMES = Object.keys(CHANNELS) as ChannelName[];
const [TIE, IS, FACT] = (["tie", "is", "fact"] as const).map((name) => CHANNEL_NAMES.indexOf(name));
const channels = Object.values<Channel>(CHANNELS);

/** The count of this feature is the whole that the shares are of. */
export const WEIGHT = "fact:weight";

export const channelOf = (feature: string) => feature.slice(0, feature.indexOf(":")) as ChannelName;

/** What the model reads for one direction of a couple. */
export interface FeatureValues {
  ids: number[];
  values: number[];
}

/** First towards second, and second towards first. */
export type Input = [FeatureValues, FeatureValues];

export interface Evidence {
  counts: Counts;
  /** In both directions together. */
  bigrams: number;
  /** Features that hold of the whole and not of any one document, each for the first or the second. */
  context?: ReadonlyArray<[feature: string, side: number]>;
}

/** Numbers the features that the model has weights for. */
export class Vocabulary {
  private readonly numbers: Map<string, number>;
  private readonly channels: Uint8Array;

  constructor(readonly features: readonly string[]) {
    this.numbers = new Map(features.map((feature, id) => [feature, id]));
    this.channels = Uint8Array.from(features, (feature) => CHANNEL_NAMES.indexOf(channelOf(feature)));
  }

  idOf(feature: string): number | undefined {
    return this.numbers.get(feature);
  }

  gainOf(id: number): number {
    return channels[this.channels[id]!]!.gain;
  }

  /** How often any of the features occurs, in either direction. */
  occurrences(counts: Counts, features: readonly string[]): number {
    const ids = features.map((feature) => this.idOf(feature));
    let sum = 0;
    for (let at = 0; at < counts.length; at += 2) if (ids.includes(counts[at]! >> 1)) sum += counts[at + 1]!;
    return sum / ONCE;
  }

  /** Brings counts to one scale, on which a film's forty exchanges and a series' four thousand can be compared. */
  inputOf({ counts, bigrams, context = [] }: Evidence, hideTies = false): Input {
    const input: Input = [
      { ids: [], values: [] },
      { ids: [], values: [] },
    ];
    const weightSlot = 2 * this.idOf(WEIGHT)!;
    let weight = 1;
    for (let at = 0; at < counts.length; at += 2) if (counts[at] === weightSlot) weight = counts[at + 1]!;
    const squares = new Float64Array(2 * channels.length);
    const add = (id: number | undefined, side: number, value: number) => {
      if (id === undefined || (hideTies && this.channels[id] === TIE)) return;
      input[side]!.ids.push(id);
      input[side]!.values.push(value);
      squares[2 * this.channels[id]! + side]! += value * value;
    };
    for (let at = 0; at < counts.length; at += 2) {
      const [id, count] = [counts[at]! >> 1, counts[at + 1]!];
      const channel = this.channels[id]!;
      const isShare = channel === IS || channel === FACT;
      add(id, counts[at]! & 1, count / (isShare ? weight : count + ONCE * (1 + bigrams * channels[channel]!.noise)));
    }
    for (const [feature, side] of context) add(this.idOf(feature), side, 1);
    input.forEach(({ ids, values }, side) => {
      if (hideTies) add(this.idOf("fact:ties-hidden"), side, 1);
      const scales = channels.map(
        ({ gain, length }, at) => gain / Math.sqrt(1 + squares[2 * at + side]! / length ** 2),
      );
      ids.forEach((id, index) => (values[index]! *= scales[this.channels[id]!]!));
    });
    return input;
  }
}
