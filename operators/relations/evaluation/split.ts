import { nameBlanker } from "../pairs/blank-names.js";
import { inSpokenOrder } from "../training/training-set.js";
import { best, groupBy } from "../../lists.js";
import { type Bigram, bigramsOf, countOf, type PairDialogue } from "../pairs/pairs.js";
import type { Lesson, PairCount } from "../training/trainer.js";

export const SCORED_PAIRS = 36;

export interface SplitPair extends PairCount {
  known: Bigram[];
  heldOut: Bigram[];
}

export interface Split {
  /** All that have bigrams to train on. `count` is of those. */
  pairs: SplitPair[];
  /** The most frequent of those that have held-out bigrams too. */
  scored: SplitPair[];
  lesson: Lesson;
}

/** The names of the scored pairs are blanked in every line, even in episodes where they do not speak. */
export function splitDialogue(all: PairDialogue[], isHeldOut: (bigram: Bigram) => boolean, minBigrams: number): Split {
  const pairs = all
    .map((pair): SplitPair => {
      const sides = groupBy(bigramsOf(pair), isHeldOut);
      const known = sides.get(false) ?? [];
      return { ...countOf(pair), count: known.length, known, heldOut: sides.get(true) ?? [] };
    })
    .filter(({ count }) => count >= minBigrams);
  const testable = pairs.filter(({ heldOut }) => heldOut.length > 0);
  const scored = best(testable, SCORED_PAIRS, ({ known, heldOut }) => known.length + heldOut.length);
  for (const [series, leads] of groupBy(scored, ({ series }) => series)) {
    const blank = nameBlanker(leads.flatMap(({ subject, object }) => [subject, object]));
    const blanked = (bigram: Bigram) => ({ ...bigram, line: blank(bigram.line), reply: blank(bigram.reply) });
    for (const pair of pairs.filter((each) => each.series === series)) {
      [pair.known, pair.heldOut] = [pair.known.map(blanked), pair.heldOut.map(blanked)];
    }
  }
  const examples = inSpokenOrder(pairs.flatMap(({ known }) => known));
  return { pairs, scored, lesson: { from: null, examples, pairs: pairs.map(countOf) } };
}
