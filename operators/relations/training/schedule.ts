/** A burst of documents, such as one `ingest`, gets one round. */
const QUIET_MS = 2000;

export interface Schedule {
  retrainBigrams: number;
  retrainMinutes: number;
}

interface Situation {
  bigrams: number;
  /** By how many the archive has grown or shrunk since the last round. */
  unseen: number;
  corrections: "same" | "added" | "withdrawn";
  msSinceInput: number;
  msSinceRound: number;
  finishing: boolean;
}

/**
 * Enough new bigrams, or anything new after enough time. In a young archive, as many again as there were is enough.
 * A correction that is taken back must be forgotten at once.
 */
export function isRoundDue(situation: Situation, schedule: Schedule): boolean {
  const { bigrams, unseen, corrections, msSinceInput, msSinceRound, finishing } = situation;
  if (unseen === 0 && corrections === "same") return false;
  const isEnough =
    corrections === "withdrawn" || unseen >= Math.max(1, Math.min(schedule.retrainBigrams, bigrams - unseen));
  return finishing || (isEnough && msSinceInput >= QUIET_MS) || msSinceRound >= schedule.retrainMinutes * 60_000;
}
