import type { Pair } from "../../../schemas/records.js";
import { best, groupBy } from "../../lists.js";
import { nameBlanker } from "../paper/blank-names.js";
import { type Bigram, byPair } from "../paper/dialogue.js";

const SCORED_PAIRS = 36;

export interface SplitPair extends Pair {
  known: Bigram[];
  heldOut: Bigram[];
}

export interface Split {
  /** All that have enough bigrams to train on. */
  pairs: SplitPair[];
  /** The most frequent of those that have held-out bigrams too. */
  scored: SplitPair[];
}

/** The names of the scored pairs are blanked in every line, even in episodes where they do not speak. */
export function splitDialogue(all: Bigram[], isHeldOut: (bigram: Bigram) => boolean, minBigrams: number): Split {
  const pairs = byPair(all)
    .map(({ bigrams, ...pair }): SplitPair => {
      const sides = groupBy(bigrams, isHeldOut);
      return { ...pair, known: sides.get(false) ?? [], heldOut: sides.get(true) ?? [] };
    })
    .filter(({ known }) => known.length >= minBigrams);
  const testable = pairs.filter(({ heldOut }) => heldOut.length > 0);
  const scored = best(testable, SCORED_PAIRS, ({ known, heldOut }) => known.length + heldOut.length);
  for (const [series, leads] of groupBy(scored, ({ series }) => series)) {
    const blank = nameBlanker(leads.flatMap(({ subject, object }) => [subject, object]));
    const blanked = (bigram: Bigram) => ({ ...bigram, line: blank(bigram.line), reply: blank(bigram.reply) });
    for (const pair of pairs.filter((each) => each.series === series)) {
      [pair.known, pair.heldOut] = [pair.known.map(blanked), pair.heldOut.map(blanked)];
    }
  }
  return { pairs, scored };
}
