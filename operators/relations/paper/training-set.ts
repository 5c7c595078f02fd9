import { crc32 } from "node:zlib";
import { best, groupBy } from "../../lists.js";
import { type Random, shuffled } from "../../random.js";
import { coupleKey } from "../pairs/pair-keys.js";
import type { Learnt } from "../training/trainer.js";
import { type Bigram, byPair, exampleOf, sampleOf } from "./dialogue.js";
import type { Example } from "./example.js";

const HELD_OUT_SHARE = 0.1;
/** A shorter series cannot spare a whole episode, so it holds out the end of each. */
const MIN_EPISODES_TO_SPARE_ONE = 4;
const MIN_REPLAY = 1000;
const MAX_REPLAY = 20_000;
const VALIDATION = { pairs: 72, known: 64, heldOut: 48 };

/** For each of some pairs, bigrams that make its composite and others that should be matched to it. */
export type ValidationSet = Array<{ known: Example[]; heldOut: Example[] }>;

export interface RoundPlan {
  examples: Example[];
  validation: ValidationSet;
  /** What a model will have learnt after this round. */
  learnt: Learnt;
}

const revisionsIn = (bigrams: Bigram[]): Learnt =>
  new Map(bigrams.map(({ document, revision }) => [document, revision]));

/** From which place each document is held out. What the last model learnt never is, or validation would favour it. */
function heldOutPlaces(bigrams: Bigram[], learnt: Learnt): Map<string, number> {
  const places = new Map<string, number>();
  for (const ofSeries of groupBy(bigrams, ({ series }) => series).values()) {
    const documents = [...revisionsIn(ofSeries).keys()];
    if (documents.length < MIN_EPISODES_TO_SPARE_ONE) {
      for (const document of documents) places.set(document, 1 - HELD_OUT_SHARE);
      continue;
    }
    const unlearnt = documents.filter((document) => !learnt.has(document));
    const spared = Math.max(1, Math.floor(documents.length * HELD_OUT_SHARE));
    for (const document of best(unlearnt, spared, (id) => crc32(id))) places.set(document, 0);
  }
  return places;
}

function validationSetOf(all: Bigram[], isHeldOut: (bigram: Bigram) => boolean): ValidationSet {
  const splits = byPair(all)
    .map(({ bigrams }) => groupBy(bigrams, isHeldOut))
    .filter((split) => split.size === 2)
    .map((split) => ({ known: split.get(false)!, heldOut: split.get(true)! }));
  return best(splits, VALIDATION.pairs, ({ heldOut }) => heldOut.length).map(({ known, heldOut }) => ({
    known: sampleOf(known, VALIDATION.known).map(exampleOf),
    heldOut: sampleOf(heldOut, VALIDATION.heldOut).map(exampleOf),
  }));
}

/** Each couple's bigrams as they were spoken, so that a bigram is next to the inverse that shares a turn with it. */
export function inSpokenOrder(bigrams: Bigram[]): Example[] {
  const conversations = groupBy(bigrams, (bigram) => coupleKey(bigram) + bigram.document);
  return [...conversations.values()].flatMap((each) =>
    each.sort((one, other) => one.place - other.place).map(exampleOf),
  );
}

/** All that the last model has not learnt, and a bounded replay of what it has. Null if there is nothing to learn. */
export function planRound(bigrams: Bigram[], learnt: Learnt, random: Random): RoundPlan | null {
  const places = heldOutPlaces(bigrams, learnt);
  const isHeldOut = ({ document, place }: Bigram) => place >= (places.get(document) ?? Infinity);
  const usable = bigrams.filter((bigram) => !isHeldOut(bigram));
  const byAge = groupBy(usable, ({ document, revision }) => (learnt.get(document) === revision ? "old" : "new"));
  const fresh = byAge.get("new");
  if (!fresh) return null;
  const replay = shuffled(byAge.get("old") ?? [], random).slice(
    0,
    Math.min(Math.max(fresh.length, MIN_REPLAY), MAX_REPLAY),
  );
  return {
    examples: inSpokenOrder([...fresh, ...replay]),
    validation: validationSetOf(bigrams, isHeldOut),
    learnt: revisionsIn(bigrams.filter(({ document }) => places.get(document) !== 0)),
  };
}
