import { crc32 } from "node:zlib";
import { best, groupBy } from "../../lists.js";
import {
  type Bigram,
  bigramsOf,
  countOf,
  exampleOf,
  type Meeting,
  type PairDialogue,
  sampleOf,
} from "../pairs/pairs.js";
import { type Random, shuffled } from "../../random.js";
import { coupleKey, type Example, type Lesson } from "./trainer.js";

const HELD_OUT_SHARE = 0.1;
/** A shorter series cannot spare a whole episode, so it holds out the end of each. */
const MIN_EPISODES_TO_SPARE_ONE = 4;
const MIN_REPLAY = 1000;
const MAX_REPLAY = 20_000;
const TRIAL = { pairs: 72, known: 64, heldOut: 48 };

/** For each of some pairs, bigrams that make its composite and others that should be matched to it. */
export type Trial = Array<{ known: Example[]; heldOut: Example[] }>;

export interface RoundPlan extends Omit<Lesson, "from"> {
  trial: Trial;
  /** The revisions, by document, that a model will have learnt after this round. */
  learnt: Map<string, string>;
}

const revisionsIn = (meetings: Meeting[]) => new Map(meetings.map(({ document, revision }) => [document, revision]));

export const revisionsOf = (pairs: PairDialogue[]): Map<string, string> =>
  revisionsIn(pairs.flatMap(({ meetings }) => meetings));

/** From which place each document is held out. What the last model learnt never is, or the trial would favour it. */
function heldOutPlaces(meetings: Meeting[], learnt: Map<string, string>): Map<string, number> {
  const places = new Map<string, number>();
  for (const ofSeries of groupBy(meetings, ({ series }) => series).values()) {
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

function trialOf(pairs: PairDialogue[], isHeldOut: (bigram: Bigram) => boolean): Trial {
  const splits = pairs
    .map((pair) => groupBy(bigramsOf(pair), isHeldOut))
    .filter((split) => split.size === 2)
    .map((split) => ({ known: split.get(false)!, heldOut: split.get(true)! }));
  return best(splits, TRIAL.pairs, ({ heldOut }) => heldOut.length).map(({ known, heldOut }) => ({
    known: sampleOf(known, TRIAL.known).map(exampleOf),
    heldOut: sampleOf(heldOut, TRIAL.heldOut).map(exampleOf),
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
export function planRound(pairs: PairDialogue[], learnt: Map<string, string>, random: Random): RoundPlan | null {
  const meetings = pairs.flatMap((pair) => pair.meetings);
  const places = heldOutPlaces(meetings, learnt);
  const isHeldOut = ({ document, place }: Bigram) => place >= (places.get(document) ?? Infinity);
  const byAge = groupBy(meetings, ({ document, revision }) => (learnt.get(document) === revision ? "old" : "new"));
  const usable = (age: "old" | "new") =>
    (byAge.get(age) ?? []).flatMap(({ bigrams }) => bigrams).filter((bigram) => !isHeldOut(bigram));

  const fresh = usable("new");
  if (fresh.length === 0) return null;
  const replay = shuffled(usable("old"), random).slice(0, Math.min(Math.max(fresh.length, MIN_REPLAY), MAX_REPLAY));
  return {
    examples: inSpokenOrder([...fresh, ...replay]),
    pairs: pairs.map(countOf),
    trial: trialOf(pairs, isHeldOut),
    learnt: revisionsIn(meetings.filter(({ document }) => places.get(document) !== 0)),
  };
}
