import { total } from "../../lists.js";
import type { PairDialogue } from "../pairs/pairs.js";
import type { History } from "./trainer.js";

/** A burst of documents, such as one `ingest`, gets one round. */
const QUIET_MS = 2000;

export interface Schedule {
  retrainBigrams: number;
  retrainMinutes: number;
}

/** How many bigrams no round has been offered. */
export const unseenBigrams = (pairs: PairDialogue[], { seen }: History): number =>
  total(pairs, ({ meetings }) =>
    total(meetings, ({ document, revision, bigrams }) => (seen.get(document) === revision ? 0 : bigrams.length)),
  );

interface Situation {
  bigrams: number;
  unseen: number;
  msSinceInput: number;
  msSinceRound: number;
}

/** Enough new bigrams, or any after enough time. In a young archive, as many again as there were is enough. */
export function isRoundDue({ bigrams, unseen, msSinceInput, msSinceRound }: Situation, schedule: Schedule): boolean {
  if (unseen === 0) return false;
  const isEnough = unseen >= Math.min(schedule.retrainBigrams, bigrams - unseen);
  return (isEnough && msSinceInput >= QUIET_MS) || msSinceRound >= schedule.retrainMinutes * 60_000;
}
