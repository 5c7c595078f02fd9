import { titles } from "../../operators/lexicon/titles.js";
import type { FeatureReader } from "../../operators/relations/evidence/couple-tally.js";
import { type Counts, countsOf } from "../../operators/relations/evidence/counts.js";
import { type ChannelName, channelOf } from "../../operators/relations/evidence/features.js";
import { kindOfNoun } from "../../operators/ties/tie-words.js";
import type { Extraction } from "../../schemas/records.js";

/** In how many works a feature must occur. For words it is also what keeps any one script's phrases out of the model. */
const MIN_WORKS: Record<ChannelName, number> = { says: 70, story: 60, does: 15, is: 30, cue: 4, tie: 3, fact: 3 };
const TURNS_READ_FOR_CAPITALS = 200;

/** Numbers every feature that it is asked about, and then chooses those that are worth weights. */
export class FeatureCollector implements FeatureReader {
  private readonly ids = new Map<string, number>();
  private readonly works: number[] = [];
  private readonly latestWork: string[] = [];
  /** How much more often a word inside a sentence has a capital than not. */
  private readonly capitals = new Map<string, number>();

  idOf(feature: string): number {
    let id = this.ids.get(feature);
    if (id === undefined) {
      this.ids.set(feature, (id = this.works.push(0) - 1));
      this.latestWork.push("");
    }
    return id;
  }

  addLeanings(): void {}

  noteCapitals({ turns, sentences }: Extraction): void {
    const texts =
      turns.length > 0 ? turns.slice(0, TURNS_READ_FOR_CAPITALS).map(({ text }) => text) : sentences.slice(0, 2);
    for (const word of texts.join(". ").match(/(?<=[a-z,] )[A-Za-z][a-z]+/g) ?? []) {
      const lower = word.toLowerCase();
      this.capitals.set(lower, (this.capitals.get(lower) ?? 0) + (lower === word ? -1 : 1));
    }
  }

  /** Call with the examples of one work together. */
  noteUse(work: string, counts: Counts): void {
    for (let at = 0; at < counts.length; at += 2) {
      const id = counts[at]! >> 1;
      if (this.latestWork[id] !== work) this.works[id]!++;
      this.latestWork[id] = work;
    }
  }

  /** The features to keep, with `required` among them, and a function that numbers counts by them. */
  choose(required: Iterable<string>): { features: string[]; renumber(counts: Counts): Counts } {
    const kept = new Set(required);
    for (const [feature, id] of this.ids) {
      if (this.works[id]! >= MIN_WORKS[channelOf(feature)] && !this.holdsAName(feature)) kept.add(feature);
    }
    const features = [...kept].sort();
    const numbers = new Map(features.map((feature, number) => [this.idOf(feature), number]));
    function renumber(counts: Counts): Counts {
      const bySlot = new Map<number, number>();
      for (let at = 0; at < counts.length; at += 2) {
        const number = numbers.get(counts[at]! >> 1);
        if (number !== undefined) bySlot.set(2 * number + (counts[at]! & 1), counts[at + 1]!);
      }
      return countsOf(bySlot);
    }
    return { features, renumber };
  }

  private holdsAName(feature: string): boolean {
    const words = feature.slice(feature.indexOf(":") + 1).split(/[ ']/);
    return words.some((word) => (this.capitals.get(word) ?? 0) > 0 && !titles.has(word) && !kindOfNoun.has(word));
  }
}
